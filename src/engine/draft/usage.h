/* How much a list uses each character, or each tile of an alphabet. */
#pragma once

#include "core/base/monitor.h"
#include "engine/summary/character_counts.h"
#include "tiles/sets/speller.h"
#include "tilesift/batch.h"

/* Zeroed, it is empty. The counts are by character in NFC, or with an alphabet by tile_id. */
typedef struct {
    character_counts occurrences;
    character_counts use; /* the same, but long entries count for less */
    uint64_t total_use;   /* no count is higher */
    bool is_too_high;     /* the counts then mean nothing */
    uint64_t unspelled;   /* entries that are not UTF-8, or that the alphabet cannot spell */
} list_usage;

/* `alphabet` may be NULL. The caller frees `self`, even after a failure. */
bool list_usage_count(list_usage *self, const char *list, const tilesift_batch_options *options,
                      const speller *alphabet, monitor *watcher, tilesift_error *error);
void list_usage_free(list_usage *self);
