/* A run of decoded input, with room in front for the unfinished line of the run before it. */
#pragma once

#include "core/base/buffer.h"

enum { CHUNK_HEADROOM = (64 << 10) + 256, CHUNK_USUAL_SIZE = 128 << 10 };

typedef struct {
    buffer bytes; /* the content runs from `begin` to its end */
    size_t begin;
} chunk;

/* Empties it, and makes room for `capacity` bytes. */
static inline bool chunk_reset(chunk *self, size_t capacity) {
    self->bytes.size = self->begin = 0;
    if (!buffer_reserve(&self->bytes, CHUNK_HEADROOM + capacity))
        return false;
    self->bytes.size = self->begin = CHUNK_HEADROOM;
    return true;
}

static inline text chunk_text(const chunk *self) {
    return text_from(buffer_text(&self->bytes), self->begin);
}

static inline void chunk_swap(chunk *left, chunk *right) {
    chunk held = *left;
    *left = *right;
    *right = held;
}
