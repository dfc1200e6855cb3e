/* The text of a series of lists in UTF-8, piece by piece. */
#pragma once

#include "io/text/encoding.h"
#include "reader/archives/affix_files.h"
#include "reader/model/reading.h"

/* Zeroed, it is closed. */
typedef struct {
    list_source source;
    affix_files affixes;
    chunk spare;
    bool streaming;
    uint64_t stored_bytes; /* since the caller last took them */

    /* Of the present list. */
    transcoder transcoder;
    size_t skip_last;
    buffer last_lines; /* held back, as they may be those */
    buffer ahead;      /* put back, to be read again */
    size_t ahead_used;
    bool source_has_ended;
    bool ends_file;
    tilesift_error fault; /* in the content, after all that was read before it */
} list_text;

void list_text_close(list_text *self);

/* Goes on to the next list, whose bytes pass as they are until list_text_decode. */
void list_text_begin(list_text *self);
/* From now on, and for `so_far`, converts with the transcoder, and leaves out the last lines. */
bool list_text_decode(list_text *self, size_t skip_last, chunk *so_far, tilesift_error *error);

/* Replaces `into` with the next piece, which may end anywhere. */
bool list_text_read(list_text *self, chunk *into, tilesift_error *error);
/* Adds to `into` until it has over `size` bytes, or there is no more. */
bool list_text_gather(list_text *self, chunk *into, size_t size, tilesift_error *error);
/* Cuts `read`, the latest text, to `size` bytes. The rest will be read again. */
bool list_text_put_back(list_text *self, chunk *read, size_t size, tilesift_error *error);

static inline bool list_text_has_more(const list_text *self) {
    return self->ahead_used < self->ahead.size ||
           !(self->source_has_ended || self->fault.status != TILESIFT_OK);
}

static inline bool list_text_has_ended(const list_text *self) {
    return !list_text_has_more(self) && self->fault.status == TILESIFT_OK;
}
