/* A lexicon's words by their tiles, in any order. The key is a sum with a term for each tile, so the key of
 * some of a rack and some tiles on the board is one addition.
 *
 * A filter that fits the cache turns away most keys that have no word. */
#pragma once

#include "core/base/hash.h"
#include "tiles/graphs/word_graph.h"

/* A bucket is one cache miss, and its words a second. */
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t filter; /* it turns away most keys that no word has */
    uint32_t start;  /* in `words`; the next bucket's is its end */
} alphagram_bucket;

typedef struct {
    uint8_t check; /* alphagram_check */
    uint8_t length;
    tile_id tiles[];
} alphagram_word;

/* Zeroed, it is not built. */
typedef struct {
    unsigned shift; /* from a key to its bucket */
    alphagram_bucket *buckets;
    uint8_t *words; /* alphagram_word, end to end */
} alphagram_table;

static inline uint64_t alphagram_term(unsigned id) {
    return hash_mix((id + UINT64_C(1)) * 0x9E3779B97F4A7C15U);
}

bool alphagram_table_build(alphagram_table *self, const word_graph *graph, tilesift_error *error);
void alphagram_table_free(alphagram_table *self);

static inline uint8_t alphagram_check(uint64_t key) {
    return (uint8_t)(key >> 18);
}

/* Its bits of a bucket's filter. */
static inline uint64_t alphagram_bits(uint64_t key) {
    return UINT64_C(1) << key % 64 | UINT64_C(1) << key / 64 % 64 | UINT64_C(1) << key / 4096 % 64;
}

static inline bool alphagram_table_may_have(const alphagram_table *self, uint64_t key) {
    uint64_t filter = self->buckets[key >> self->shift].filter;
    return filter >> key % 64 & filter >> key / 64 % 64 & filter >> key / 4096 % 64 & 1;
}

/* Starts to fetch the words of the key's bucket. */
static inline void alphagram_table_prefetch(const alphagram_table *self, uint64_t key) {
    __builtin_prefetch(self->words + self->buckets[key >> self->shift].start);
}
