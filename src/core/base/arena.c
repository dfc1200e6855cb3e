#include "core/base/arena.h"

#include <stdlib.h>

#include "core/base/huge_pages.h"
#include "core/base/number.h"

enum { MIN_BLOCK_SIZE = 4 << 10, MAX_USUAL_BLOCK_SIZE = 32 << 20 };

typedef struct arena_block {
    struct arena_block *next;
    size_t capacity;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
} arena_block;

bool arena_grow(arena *self, size_t size) {
    arena_block **link = self->current != NULL ? &self->current->next : &self->first;
    /* A block that has proved too small would otherwise stay for ever, unused. */
    while (*link != NULL && (*link)->capacity < size) {
        arena_block *small = *link;
        *link = small->next;
        free(small);
    }
    if (*link == NULL) {
        size_t capacity = MAX(size, MIN(MAX(self->taken, MIN_BLOCK_SIZE), MAX_USUAL_BLOCK_SIZE));
        *link = capacity < SIZE_MAX / 2 ? malloc(sizeof **link + capacity + BUFFER_PADDING) : NULL;
        if (*link == NULL)
            return false;
        huge_pages_advise(*link, capacity);
        **link = (arena_block){.capacity = capacity};
    }
    self->current = *link;
    self->next = self->current->bytes;
    self->room = self->current->capacity;
    return true;
}

void arena_reset(arena *self) {
    *self = (arena){.first = self->first};
}

void arena_free(arena *self) {
    for (arena_block *block = self->first, *next; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
    *self = (arena){0};
}
