/* Memory that is taken piece by piece and given back all at once. Unlike a buffer's, a piece never moves. */
#pragma once

#include "core/base/buffer.h"

/* Zeroed, it is empty. */
typedef struct {
    struct arena_block *first;
    struct arena_block *current;
    char *next;
    size_t room;
    size_t taken; /* since the last reset */
} arena;

enum { ARENA_ALIGNMENT = 8 };

bool arena_grow(arena *self, size_t size);

/* NULL if memory ran out. As with a buffer, vector code may read a little past the piece's end. */
static inline void *arena_take(arena *self, size_t size) {
    size = (size | (ARENA_ALIGNMENT - 1)) + 1;
    if (size > self->room && !arena_grow(self, size))
        return NULL;
    self->next += size;
    self->room -= size;
    self->taken += size;
    return self->next - size;
}

static inline char *arena_copy(arena *self, text bytes) {
    char *copy = arena_take(self, bytes.size);
    return copy != NULL ? memcpy(copy, bytes.data, bytes.size) : NULL;
}

/* Ends every piece, but keeps the memory for the next ones. */
void arena_reset(arena *self);
void arena_free(arena *self);
