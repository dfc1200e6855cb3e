/* A set of byte strings, which also serves to store each of them once. */
#pragma once

#include "core/base/buffer.h"

/* Zeroed, it is empty. */
typedef struct {
    buffer members; /* each a uint32_t size and then its bytes; `failed` if memory ran out */
    uint64_t *slots;
    size_t slot_count;
    size_t count;
    size_t value_size; /* to make it a map: each member is followed by this many bytes, at first zeros */
} text_set;

/* Returns where the member's bytes lie in `members`, and says in *added whether it is new. */
size_t text_set_add(text_set *self, text member, bool *added);
/* The member that text_set_add put at `offset`. Members whose sizes are all multiples of 4 are aligned so. */
static inline text text_set_member(const text_set *self, size_t offset) {
    uint32_t size;
    memcpy(&size, self->members.data + offset - sizeof size, sizeof size);
    return (text){self->members.data + offset, size};
}

static inline void *text_set_value(const text_set *self, size_t offset) {
    return self->members.data + offset + text_set_member(self, offset).size;
}

/* Steps through the members in the order in which they were added. *offset starts as 0. */
static inline bool text_set_next(const text_set *self, size_t *offset) {
    *offset += sizeof(uint32_t) + (*offset > 0 ? text_set_member(self, *offset).size + self->value_size : 0);
    return *offset <= self->members.size;
}

/* One of many members that lie end to end. Any thread can work out the hash. */
typedef struct {
    size_t end;
    uint64_t hash;
} text_set_key;

uint64_t text_set_hash(text member);
size_t text_set_add_hashed(text_set *self, text member, uint64_t hash, bool *added);
/* Starts to fetch what adding keys a little after the ith will need. */
void text_set_prefetch(const text_set *self, const text_set_key *keys, size_t i, size_t count);
static inline void text_set_prefetch_slot(const text_set *self, uint64_t hash) {
    if (self->slots != NULL)
        __builtin_prefetch(&self->slots[hash & (self->slot_count - 1)]);
}

/* With the room that its next growth takes. */
static inline size_t text_set_memory_used(const text_set *self) {
    return self->members.size + 3 * self->slot_count * sizeof *self->slots;
}

/* As text_set_add for each in turn, but quicker in a large set, since it fetches their places ahead. */
void text_set_add_all(text_set *self, const char *bytes, const text_set_key *keys, size_t count, bool *added);

/* As text_set_add returned it, or 0. */
size_t text_set_find(const text_set *self, text member);
/* Empties it, but keeps its memory. */
void text_set_clear(text_set *self);
void text_set_free(text_set *self);
