/* What is known of the positions that have been searched. Threads share it without a lock: an entry's key is
 * stored mixed with its data, so one that is half written matches no position. */
#pragma once

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/aligned.h"
#include "core/base/error.h"
#include "core/base/huge_pages.h"

/* Beyond any spread. */
#define UNBOUNDED (INT64_MAX / 4)

enum { NO_BEST_MOVE = UINT16_MAX };

typedef struct {
    int64_t lower;
    int64_t upper;
    unsigned best_move; /* its place among the position's */
} position_bounds;

enum {
    ENTRIES_PER_BUCKET = 4,
    BOUND_BITS = 20,
    BOUND_LIMIT = 1 << (BOUND_BITS - 1),
    WORK_SHIFT = 2 * BOUND_BITS + 16
};

typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} bounds_entry;

/* Zeroed, it can be freed. */
typedef struct {
    void *allocation;
    bounds_entry *entries;
    unsigned bits; /* of the number of buckets */
} bounds_table;

static inline bool bounds_table_init(bounds_table *self, unsigned bits, tilesift_error *error) {
    size_t size = ENTRIES_PER_BUCKET * sizeof(bounds_entry) << bits;
    if ((self->allocation = calloc(1, size + CACHE_LINE)) == NULL)
        return error_memory(error);
    self->entries = (bounds_entry *)(void *)((char *)self->allocation + aligned_gap(self->allocation));
    self->bits = bits;
    huge_pages_advise(self->entries, size);
    return true;
}

static inline bounds_entry *bounds_table_bucket(const bounds_table *self, uint64_t key) {
    return self->entries + ENTRIES_PER_BUCKET * (key >> (64 - self->bits));
}

static inline position_bounds bounds_table_find(const bounds_table *self, uint64_t key) {
    bounds_entry *bucket = bounds_table_bucket(self, key);
    for (bounds_entry *entry = bucket; entry < bucket + ENTRIES_PER_BUCKET; entry++) {
        uint64_t data = atomic_load_explicit(&entry->data, memory_order_relaxed);
        if ((atomic_load_explicit(&entry->check, memory_order_relaxed) ^ data) != key)
            continue;
        int64_t lower = (int64_t)(data % (1U << BOUND_BITS));
        int64_t upper = (int64_t)((data >> BOUND_BITS) % (1U << BOUND_BITS));
        return (position_bounds){lower > 0 ? lower - BOUND_LIMIT : -UNBOUNDED,
                                 upper > 0 ? upper - BOUND_LIMIT : UNBOUNDED,
                                 (uint16_t)(data >> 2 * BOUND_BITS)};
    }
    return (position_bounds){-UNBOUNDED, UNBOUNDED, NO_BEST_MOVE};
}

/* A bound that does not fit, as only an absurd board gives, is forgotten. */
static inline uint64_t pack_bound(int64_t bound) {
    return bound > -BOUND_LIMIT && bound < BOUND_LIMIT ? (uint64_t)(bound + BOUND_LIMIT) : 0;
}

/* It takes the place of the entry that cost the fewest nodes. */
static inline void bounds_table_store(const bounds_table *self, uint64_t key, position_bounds bounds,
                                      uint64_t nodes) {
    bounds_entry *bucket = bounds_table_bucket(self, key);
    bounds_entry *chosen = bucket;
    uint64_t least_work = UINT64_MAX;
    uint64_t work = 64 - (uint64_t)__builtin_clzll(nodes | 1);
    for (bounds_entry *entry = bucket; entry < bucket + ENTRIES_PER_BUCKET; entry++) {
        uint64_t data = atomic_load_explicit(&entry->data, memory_order_relaxed);
        if ((atomic_load_explicit(&entry->check, memory_order_relaxed) ^ data) == key) {
            chosen = entry;
            work = work > data >> WORK_SHIFT ? work : data >> WORK_SHIFT;
            break;
        }
        if (data >> WORK_SHIFT < least_work) {
            least_work = data >> WORK_SHIFT;
            chosen = entry;
        }
    }
    uint64_t best_move = bounds.best_move < NO_BEST_MOVE ? bounds.best_move : NO_BEST_MOVE;
    uint64_t data = work << WORK_SHIFT | best_move << 2 * BOUND_BITS |
                    pack_bound(bounds.upper) << BOUND_BITS | pack_bound(bounds.lower);
    atomic_store_explicit(&chosen->data, data, memory_order_relaxed);
    atomic_store_explicit(&chosen->check, key ^ data, memory_order_relaxed);
}
