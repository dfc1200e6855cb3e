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
    return &self->buckets[(hash >> 32) * self->bucket_count >> 32];
}

static inline key_bucket *next_bucket(const word_set_part *self, const key_bucket *bucket) {
    return &self->buckets[bucket + 1 < self->buckets + self->bucket_count ? bucket + 1 - self->buckets : 0];
}

static inline bool bucket_is_full(const key_bucket *self) {
    return self->slots[BUCKET_SLOTS - 1].bytes[KEY_TAG] != TAG_NONE;
}

static inline uint64_t *value_of(const word_set_part *self, const tile_key *slot) {
    return self->values + (slot - self->buckets->slots);
}

/* A large table is in no cache, so its buckets are prefetched PROBE_LEAD keys ahead. */
enum { PROBED_TOGETHER = 1024, PROBE_LEAD = 96, UNSURE_CAPACITY = PROBED_TOGETHER + 8 };

/* By a key's place among those that were probed together. */
typedef struct {
    key_bucket *buckets[PROBED_TOGETHER + PROBE_LEAD]; /* the last that was looked in */
    uint32_t unsure[UNSURE_CAPACITY];                  /* equal keys are in order */
    size_t unsure_count;
} probe_result;

/* Looks up PROBED_TOGETHER keys from `first` on, or all before `end`, with no branch on what it finds. */
typedef struct {
    /* A key's answer is whether `wanted` is whether it is there. Long keys are left to the caller, and with
     * `adding` so are absent ones. */
    void (*probe)(const word_set *set, key_list *list, size_t first, size_t end, bool wanted, bool adding,
                  probe_result *result);
} bucket_prober;

ISA_DECLARE(bucket_prober, bucket_prober);
