/* What the stages that read word lists share: a block of whole records. */
#pragma once

#include "codecs/chunk.h"
#include "sniff/list_layout.h"

enum { LIST_LINE_LIMIT = 64 << 10, LIST_HEAD_SIZE = 64 << 10, LIST_JSON_LIMIT = 64 << 20 };

#define LIST_LONG_LINE "the line is longer than 64 KiB; put one entry on each line"
#define LIST_LONG_RECORD                                                                                     \
    "the record is longer than 64 KiB, or a quote in it is not closed; close the quote, or use --format "    \
    "spaces or lines"

/* What is read in some way, but may not be what was meant. */
typedef enum {
    WARNING_ENCODING,     /* a line is not UTF-8 */
    WARNING_NO_ENTRY,     /* a row has text, but none in the field of the words */
    WARNING_LONG_QUOTE,   /* a quoted field takes in lines that look like rows */
    WARNING_UNKEPT_FIELD, /* a row has more fields than --keep all takes */
    WARNING_KINDS
} input_warning;

/* What splitting a block found. Lines count from 1 within the block. */
typedef struct {
    uint32_t lines;
    uint32_t skipped;
    uint32_t warning_line[WARNING_KINDS]; /* the first, or 0 */
    uint32_t entries;                     /* these two are for whoever scores the block to fill */
    uint32_t unspellable;
} block_tally;

typedef struct {
    chunk text; /* whole records, each with its line end; a line end comes before it and zeros after it */
    size_t file;
    const char *name; /* of the file */
    list_layout layout;
    uint64_t offset;           /* of the text, in the file's UTF-8 */
    uint64_t lines_before;     /* the text's, if the reader counts lines */
    uint64_t passed_lines;     /* between the last block and this one */
    uint64_t heading_lines;    /* those of them that count as skipped */
    char note[LIST_NOTE_SIZE]; /* what was guessed about a file that starts here, or empty */
    bool was_legacy;           /* JSON that the reader had to decode from the fallback */
    bool ends_file;
    bool last; /* of the run */
    bool streaming;
    uint64_t stored_bytes;
    block_tally tally;
    /* Unless its status is TILESIFT_OK, the input goes wrong on the line after those tallied. */
    tilesift_error fault;
} list_block;

/* Ends the block at `at`, where its fault lies. */
static inline void list_block_cut(list_block *self, const char *at) {
    self->text.bytes.size = (size_t)(at - self->text.bytes.data);
    memset(buffer_end(&self->text.bytes), 0, BUFFER_PADDING);
}
