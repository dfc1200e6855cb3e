/* The hooks of every remainder: the tiles that make a word of the lexicon before it, and after it. A
 * remainder is a word without its first or last tile, and need not be a word itself.
 *
 * Each word sets a bit on its two remainders. Inner hooks come from the same table. */
#pragma once

#include "engine/lexicon/spelling_map.h"
#include "engine/lexicon/word_list.h"

/* Zeroed, no remainder has a hook. */
typedef struct {
    /* A value has a bit for each tile of the set at the front, and then the same at the back. */
    spelling_map remainders;
    size_t bytes_per_end;
} hook_index;

bool hook_index_build(hook_index *self, const word_list *words, const index_plan *plan,
                      tilesift_error *error);

/* `hooks` is the value of a remainder. Tiles are as a key has them. */
static inline bool hooks_have(const hook_index *self, const uint8_t *hooks, word_end end, uint8_t hook) {
    return hooks[end * self->bytes_per_end + (hook - 1U) / 8] >> (hook - 1U) % 8 & 1;
}

/* Writes them in the set's order, and returns how many there are. */
static inline size_t hooks_list(const hook_index *self, const uint8_t *hooks, word_end end, uint8_t *listed) {
    size_t count = 0;
    for (size_t first = 0; first < self->bytes_per_end; first += sizeof(uint64_t)) {
        size_t bytes = MIN(self->bytes_per_end - first, sizeof(uint64_t));
        uint64_t bits =
            little_endian_word(hooks + end * self->bytes_per_end + first) & UINT64_MAX >> (64 - 8 * bytes);
        for (; bits != 0; bits &= bits - 1)
            listed[count++] = (uint8_t)(8 * first + (size_t)__builtin_ctzll(bits) + 1);
    }
    return count;
}
