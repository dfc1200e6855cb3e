#include "io/xml/capped_parser.h"

#include <stddef.h>
#include <stdlib.h>

typedef struct {
    _Alignas(max_align_t) capped_parser *owner;
    size_t size; /* with this header */
} block_header;

/* expat gives its allocator no context. */
static _Thread_local capped_parser *running;

static void *resize_block(void *block, size_t size) {
    block_header *header = block != NULL ? (block_header *)block - 1 : NULL;
    capped_parser *owner = header != NULL ? header->owner : running;
    size_t others = owner->held - (header != NULL ? header->size : 0);
    if (size > CAPPED_PARSER_LIMIT || others + sizeof *header + size > CAPPED_PARSER_LIMIT) {
        owner->met_limit = true;
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (header == NULL)
        return NULL;
    *header = (block_header){owner, sizeof *header + size};
    owner->held = others + header->size;
    return header + 1;
}

static void *allocate_block(size_t size) {
    return resize_block(NULL, size);
}

static void free_block(void *block) {
    if (block == NULL)
        return;
    block_header *header = (block_header *)block - 1;
    header->owner->held -= header->size;
    free(header);
}

bool capped_parser_open(capped_parser *self, const char *encoding) {
    static const XML_Memory_Handling_Suite allocator = {allocate_block, resize_block, free_block};
    *self = (capped_parser){0};
    capped_parser *outer = running;
    running = self;
    self->expat = XML_ParserCreate_MM(encoding, &allocator, NULL);
    running = outer;
    return self->expat != NULL;
}

void capped_parser_close(capped_parser *self) {
    XML_ParserFree(self->expat);
    *self = (capped_parser){0};
}

enum XML_Status capped_parser_feed(capped_parser *self, text piece, bool is_last) {
    capped_parser *outer = running;
    running = self;
    enum XML_Status status = XML_Parse(self->expat, piece.data, (int)piece.size, is_last);
    running = outer;
    return status;
}

enum XML_Status capped_parser_resume(capped_parser *self) {
    capped_parser *outer = running;
    running = self;
    enum XML_Status status = XML_ResumeParser(self->expat);
    running = outer;
    return status;
}
