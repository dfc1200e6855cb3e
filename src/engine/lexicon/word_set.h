/* A set of spellings, with the keys in its slots. It is divided into parts by hash, and threads can add to
 * different parts at once.
 *
 * Each part is an ordered stage of the pipeline, so it needs no lock and sees the blocks in input order.
 * That is how --unique knows which entry came first. A slot may also keep a value: for `check` the line where
 * its key came first, and for --join its row. */
#pragma once

#include "core/base/monitor.h"
#include "core/simd/isa.h"
#include "engine/lexicon/key_list.h"

typedef struct {
    LINE_ALIGNED struct key_bucket *buckets;
    uint64_t *values; /* for each slot, if the set keeps them */
    void *allocation;
    unsigned bucket_bits; /* there are 2 to this power, or none */
    size_t count;
    arena long_keys;
} word_set_part;

typedef struct {
    isa isa;
    bool keeps_values; /* may be set while it is empty */
    size_t part_count;
    word_set_part parts[WORD_SET_MAX_PARTS];
} word_set;

/* An empty set with a part for each thread. NULL if memory ran out. */
word_set *word_set_new(unsigned threads, isa which);
void word_set_free(word_set *self);

/* Adds one part of a divided list, in order. A key's answer is whether it was new. */
bool word_set_add(word_set *self, size_t part, key_list *list, const monitor *watcher, tilesift_error *error);
bool word_set_is_empty(const word_set *self);
/* In no set order. */
void word_set_each(const word_set *self, void (*visit)(void *context, const tile_key *key), void *context);
/* A key's answer is whether the set has it, or if not `wanted`, lacks it. Every part must
 * have been added to, if only with no keys. Many threads may call this at once. */
void word_set_look_up(const word_set *self, bool wanted, key_list *list);

/* The rest are for a set that keeps values. Its keys' values are 0 at first, and move when keys are added. */
enum { VALUES_AT_ONCE = 256 };

/* Finds and prefetches those of the list's keys at `places`, which the set must have. */
void word_set_find_values(const word_set *self, const key_list *list, const uint32_t *places, size_t count,
                          uint64_t **found);
/* The same for the next few from `first` on. Returns how many. */
size_t word_set_find_next_values(const word_set *self, const key_list *list, size_t first, size_t end,
                                 uint64_t *found[VALUES_AT_ONCE]);
/* After word_set_add: a new key's value is stored, and an old key gets that of the first. */
void word_set_keep_first_values(word_set *self, size_t part, key_list *list);
