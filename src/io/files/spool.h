/* Bytes that are written once, and then read in order. The latest stay in memory, and the rest go to TMPDIR.
 */
#pragma once

#include "core/base/buffer.h"
#include "io/files/spill_file.h"

/* Zeroed, it is empty. */
typedef struct {
    spill_file earlier;
    buffer latest; /* append to it, and then call spool_settle */
    uint64_t next; /* where reading goes on; set it to 0 to start again */
    size_t memory; /* that the latest may take; 0 for a few MiB */
} spool;

/* Moves the latest bytes to the file, if there are many. No read may reach across a call of this. */
bool spool_settle(spool *self, tilesift_error *error);
bool spool_read(spool *self, void *into, size_t size, tilesift_error *error);
/* The same onto the end of a buffer. */
bool spool_read_onto(spool *self, buffer *into, size_t size, tilesift_error *error);
/* For a spool that holds only pieces with their sizes. Reading replaces `chunk` with the next, which is empty
 * after the last. `context` is a spool. */
bool spool_add_chunk(spool *self, text chunk, tilesift_error *error);
bool spool_next_chunk(void *context, buffer *chunk, tilesift_error *error);
void spool_free(spool *self);

static inline bool spool_has_more(const spool *self) {
    return self->next < self->earlier.size + self->latest.size;
}
