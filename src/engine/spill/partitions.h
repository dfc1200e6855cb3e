/* Bringing together the entries that are spelled alike, in bounded memory.
 *
 * The first bits of a key's hash are its partition. A block's entries of one partition are records of a
 * sort, so the sorter spills them, and gives them back a partition at a time in the order in which they came.
 * Each partition then has a word set to itself, small enough for a cache. */
#pragma once

#include "engine/lexicon/word_set.h"
#include "engine/sort/sorter.h"

/* Zeroed, it is closed. */
typedef struct {
    sorter *sorter;
    unsigned bits;
    _Atomic uint64_t size; /* of all entries */
} partitions;

/* `expected_size` is a guess at that of the entries, or 0. Of `plan`, the order and the limit are not used.
 */
bool partitions_open(partitions *self, const sort_plan *plan, uint64_t expected_size, tilesift_error *error);
void partitions_close(partitions *self);

/* Any thread may turn a block's key entries into its records for the sorter. */
bool partitions_divide(partitions *self, text entries, block_rows *rows, tilesift_error *error);
/* Adds chunks of entries, and empties the spool. No block may be under way. */
bool partitions_add_spool(partitions *self, spool *chunks, tilesift_error *error);

/* Some entries of one partition, in order. */
typedef struct {
    const key_entry *entries;
    const bool *are_first;   /* of their spelling */
    uint64_t *const *values; /* their spellings', which are 0 at first */
    size_t count;
} matched_entries;

typedef struct {
    void *contexts; /* one for each of the plan's threads */
    size_t context_size;
    bool (*take)(void *context, matched_entries matched, tilesift_error *error);
    bool (*end_partition)(void *context, tilesift_error *error);
} entry_matcher;

/* Ends it. */
bool partitions_match(partitions *self, entry_matcher matcher, tilesift_error *error);
