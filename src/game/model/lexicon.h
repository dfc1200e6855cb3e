/* The words that may be laid. */
#pragma once

#include "core/base/monitor.h"
#include "game/model/alphagram_table.h"
#include "reader/walk/each_entry.h"
#include "tiles/sets/speller.h"

/* Zeroed, it has no words. */
typedef struct {
    word_graph graph;
    alphagram_table alphagrams; /* built only for a run of many searches */
    uint64_t checksum;          /* of the entries as they were read */
} lexicon;

/* The entries of the file at `path`, in order. */
typedef struct {
    bool (*visit)(void *context, entry_visitor visitor, tilesift_error *error);
    void *context;
    const char *path;
    bool lowercase_only; /* the others are passed over */
} entry_source;

/* A note counts the entries that cannot be spelled in 2 to `longest` tiles. */
bool lexicon_build(lexicon *self, entry_source source, const speller *tiles, size_t longest,
                   const monitor *watcher, tilesift_error *error);
void lexicon_free(lexicon *self);

static inline bool lexicon_need_alphagrams(lexicon *self, tilesift_error *error) {
    return self->alphagrams.words != NULL || alphagram_table_build(&self->alphagrams, &self->graph, error);
}
