/* A set of spellings, with the keys in its slots. It is divided into parts by hash, and threads can add to
 * different parts at once.
 *
 * Each part is an ordered stage of the pipeline, so it needs no lock and sees the blocks in input order.
 * That is how --unique knows which entry came first. A slot may also keep a value: for `check` the line where
 * its key came first, and for --join its row.
 *
 * A set that has used up its memory says that it is full, and still takes the blocks that are under way. Its
 * owner then pours it into a sort. */
#pragma once

#include "core/base/monitor.h"
#include "core/simd/isa.h"
#include "engine/lexicon/key_entries.h"
#include "engine/lexicon/key_list.h"
#include "io/files/spool.h"

typedef struct {
    LINE_ALIGNED struct key_bucket *buckets;
    uint64_t *values; /* for each slot, if the set keeps them */
    void *allocation;
    size_t bucket_count;
    size_t count;
    arena long_keys;
    size_t owner_bytes;  /* what its values lead to, which counts against its memory */
    uint64_t bytes_read; /* of the list as it is stored */
    /* The same two when it last grew. */
    size_t earlier_count;
    uint64_t earlier_bytes_read;
} word_set_part;

typedef struct {
    isa isa;
    /* These four may be set while it is empty. */
    bool keeps_values;
    size_t memory;        /* in bytes; SIZE_MAX at first */
    uint64_t list_bytes;  /* as stored, or 0. A large set grows at once to the size that they foretell */
    unsigned shared_bits; /* at the top of all keys' hashes, which the caller shifts out of a list's */
    atomic_bool is_full;
    size_t part_count;
    word_set_part parts[WORD_SET_MAX_PARTS];
} word_set;

/* An empty set with a part for each thread. NULL if memory ran out. */
word_set *word_set_new(unsigned threads, isa which);
void word_set_free(word_set *self);
/* Empties it, but keeps its tables. */
void word_set_clear(word_set *self);

/* Adds one part of a divided list, in order. A key's answer is whether it was new. */
bool word_set_add(word_set *self, size_t part, key_list *list, const monitor *watcher, tilesift_error *error);
bool word_set_is_empty(const word_set *self);
size_t word_set_memory_used(const word_set *self);
/* In no set order. The value is 0 unless the set keeps them. */
void word_set_each(const word_set *self, void (*visit)(void *context, const tile_key *key, uint64_t value),
                   void *context);
/* Appends chunks of key entries that have no row. `extra_of` gives their extra bytes from a value, and may be
 * NULL. */
bool word_set_pour(const word_set *self, text (*extra_of)(const uint64_t *value), spool *out,
                   tilesift_error *error);
/* A key's answer is whether the set has it, or if not `wanted`, lacks it. Every part must
 * have been added to, if only with no keys. Many threads may call this at once. */
void word_set_look_up(const word_set *self, bool wanted, key_list *list);

/* In a set that keeps values, adding and looking up also fill the list's `found_values` for the keys that it
 * has. A value is 0 at first, and moves when keys are added to its part.
 *
 * After word_set_add, this stores a new key's value, and gives an old key that of the first. */
void word_set_keep_first_values(size_t part, key_list *list);
