/* What one pass over a list has found out about its rows, for the next pass to know. The notes are made in
 * any order, and come back a block at a time, in bounded memory. */
#pragma once

#include "engine/sort/record_chunk.h"
#include "engine/sort/sorter.h"

/* A row's place in the input, as bytes that sort in its order: its block's number, and then its own there. */
enum { ROW_ID_SIZE = sizeof(uint64_t), ROW_BITS = 24 };

static inline void row_id_store(char *to, uint64_t block, size_t row) {
    big_endian_store(to, block << ROW_BITS | row);
}

/* Zeroed, there are none. */
typedef struct {
    record_spool notes; /* keyed by row */
    buffer chunk;
    text unread; /* of it */
} row_notes;

static inline bool row_notes_add(row_notes *self, const char *row_id, text note, tilesift_error *error) {
    return record_spool_add(&self->notes, (text){row_id, ROW_ID_SIZE}, note, error);
}

/* Once all are there. Of `plan`, the order and the limit are not used. */
bool row_notes_sort(row_notes *self, const sort_plan *plan, tilesift_error *error);
/* Replaces `out` with a block's notes. The blocks must come in order. */
bool row_notes_take_block(row_notes *self, uint64_t block, buffer *out, tilesift_error *error);
void row_notes_free(row_notes *self);

/* Takes the next of a block's notes, if its row comes before `end`. */
static inline bool row_note_take(text *notes, size_t end, size_t *row, text *note) {
    text rest = *notes;
    text id;
    if (!record_chunk_take(&rest, &id, note) ||
        (*row = (size_t)(big_endian_word(id.data) % (UINT64_C(1) << ROW_BITS))) >= end)
        return false;
    *notes = rest;
    return true;
}
