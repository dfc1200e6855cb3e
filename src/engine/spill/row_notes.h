/* What one pass over a list has found out about its rows, for the later passes to know. The notes are made in
 * any order, and come back a block at a time, in bounded memory. */
#pragma once

#include "engine/lexicon/key_entries.h"
#include "engine/sort/record_chunk.h"

/* Zeroed, there are none. */
typedef struct {
    /* Notes that were made one after another for the same block are one record, keyed by the block. */
    record_spool records;
    buffer chunk;
    text unread; /* of it */
} row_notes;

/* One thread's way of adding to them. It starts with its first members. */
typedef struct {
    row_notes *notes;
    pthread_mutex_t *lock; /* NULL if it is the only one */
    uint64_t open_block;
    buffer open;
} note_writer;

/* A note may be empty. A row has at most one. */
bool note_writer_add(note_writer *self, uint64_t row_id, text note, tilesift_error *error);
/* Frees it, and unless the caller has failed already, adds its last notes. Returns whether all went well. */
bool note_writer_end(note_writer *self, bool is_fine, tilesift_error *error);
/* Once all are there. */
bool row_notes_sort(row_notes *self, const sort_plan *plan, tilesift_error *error);
void row_notes_rewind(row_notes *self);
void row_notes_free(row_notes *self);

/* One block's. Zeroed, it is ready. */
typedef struct {
    buffer notes;
    buffer places; /* uint32_t for each row up to the last that has a note: where that is, or 0 */
} block_notes;

/* The blocks must come in order. */
bool row_notes_take_block(row_notes *self, uint64_t block, block_notes *out, tilesift_error *error);
/* Then, on any thread. */
bool block_notes_index(block_notes *self, tilesift_error *error);
void block_notes_free(block_notes *self);

/* NULL if the row has none. */
static inline const char *block_notes_find(const block_notes *self, size_t row) {
    uint32_t place =
        row < BUFFER_COUNT(uint32_t, &self->places) ? BUFFER_ITEMS(uint32_t, &self->places)[row] : 0;
    return place > 0 ? self->notes.data + place : NULL;
}
