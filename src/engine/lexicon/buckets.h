/* The table of a word set: open addressing by buckets of one cache line. */
#pragma once

#include "engine/lexicon/key_hash.h"
#include "engine/lexicon/word_set.h"

enum { BUCKET_SLOTS = CACHE_LINE / KEY_WIDTH };

/* It fills from the front. An empty slot is zeros. */
typedef struct key_bucket {
    tile_key slots[BUCKET_SLOTS];
} key_bucket;

static inline const word_set_part *part_of(const word_set *set, uint64_t hash) {
    return &set->parts[hash_part(hash, set->part_count)];
}

static inline key_bucket *first_bucket(const word_set_part *self, uint64_t hash) {
    return &self->buckets[hash >> (64 - self->bucket_bits)];
}

static inline key_bucket *next_bucket(const word_set_part *self, const key_bucket *bucket) {
    return &self->buckets[(size_t)(bucket + 1 - self->buckets) & (((size_t)1 << self->bucket_bits) - 1)];
}

static inline bool bucket_is_full(const key_bucket *self) {
    return self->slots[BUCKET_SLOTS - 1].bytes[KEY_TAG] != TAG_NONE;
}

enum { PROBED_TOGETHER = 1024, UNSURE_CAPACITY = PROBED_TOGETHER + 8 };

/* Looks up PROBED_TOGETHER keys from `first` on, or all before `end`, with no branch on what it finds. */
typedef struct {
    /* A key's answer is whether `wanted` is whether it is there. Long keys are left to the caller, and with
     * `adding` so are absent ones. It lists those in `unsure`, equal ones in order, and returns how many. */
    size_t (*probe)(const word_set *set, key_list *list, size_t first, size_t end, bool wanted, bool adding,
                    uint32_t *unsure);
} bucket_prober;

ISA_DECLARE(bucket_prober, bucket_prober);
