/* Records of a sort, end to end, as they are held between two sorts. Each is the sizes of its key and of its
 * rows, in four bytes with the lowest first, and then those. */
#pragma once

#include <endian.h>

#include "engine/sort/sorter.h"
#include "io/files/spool.h"

/* A chunk of this size makes a good run. */
enum { RECORD_CHUNK_SIZE = 256 << 10 };

static inline void record_chunk_append(buffer *chunk, text key, text rows) {
    const uint32_t sizes[] = {htole32((uint32_t)key.size), htole32((uint32_t)rows.size)};
    buffer_append(chunk, sizes, sizeof sizes);
    buffer_append_text(chunk, key);
    buffer_append_text(chunk, rows);
}

/* Takes a record off the front of *rest. Returns false if there is no whole one. */
static inline bool record_chunk_take(text *rest, text *key, text *rows) {
    uint32_t sizes[2];
    if (rest->size < sizeof sizes)
        return false;
    memcpy(sizes, rest->data, sizeof sizes);
    *key = (text){rest->data + sizeof sizes, le32toh(sizes[0])};
    if ((uint64_t)key->size + le32toh(sizes[1]) > rest->size - sizeof sizes)
        return false;
    *rows = (text){text_end(*key), le32toh(sizes[1])};
    *rest = text_between(text_end(*rows), text_end(*rest));
    return true;
}

/* Records that are written once, and then read in order. Zeroed, there are none. */
typedef struct {
    spool chunks;
    buffer open; /* the chunk that is being written */
    bool has_given_open;
} record_spool;

static inline void record_spool_rewind(record_spool *self) {
    self->chunks.next = 0;
    self->has_given_open = false;
}

bool record_spool_add(record_spool *self, text key, text rows, tilesift_error *error);
/* Replaces `chunk` with the next, which is empty after the last. `context` is a record_spool. */
bool record_spool_next(void *context, buffer *chunk, tilesift_error *error);
/* Empties it, and then visits its records in order, so the visitor may add new ones. Of `plan`, the order and
 * the limit are not used. */
bool record_spool_sort(record_spool *self, const sort_plan *plan, record_visitor visitor,
                       tilesift_error *error);
/* It can then be filled again. */
void record_spool_free(record_spool *self);
