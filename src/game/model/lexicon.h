/* The words that may be laid. */
#pragma once

#include "core/base/monitor.h"
#include "game/model/alphagram_table.h"
#include "reader/choice/settings.h"
#include "tiles/sets/speller.h"

/* Zeroed, it has no words. */
typedef struct {
    word_graph graph;
    alphagram_table alphagrams; /* built only for a run of many searches */
    uint64_t checksum;          /* of the entries as they were read */
} lexicon;

/* Reads any word list. A note counts the entries that cannot be spelled in 2 to `longest` tiles. */
bool lexicon_load(lexicon *self, const char *path, const tile_set *set, list_settings settings,
                  size_t longest, const monitor *watcher, tilesift_error *error);
void lexicon_free(lexicon *self);
