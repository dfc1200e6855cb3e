/* Which entries a report and its summary keep. Each filter narrows the batch's selection, the cheapest first.
 */
#pragma once

#include "lexicon/load.h"
#include "select/vector_filters.h"
#include "tilesift/batch.h"

typedef struct {
    const tilesift_scorer *scorer;
    bool by_verdict; /* `verdicts` keeps less than everything */
    verdict_limits verdicts;
    bool has_pattern;
    buffer pattern;
    bool lowercase_only;
    word_set *lexicon; /* these may be NULL */
    word_set *excluded;
    bool needs_keys;
} filter_set;

extern const char *const only_names[];

/* Checks the options. It reads no list yet. */
bool filters_init(filter_set *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                  tilesift_error *error);
bool filters_load_lists(filter_set *self, const tilesift_batch_options *options,
                        const list_settings *settings, unsigned threads, monitor *watcher,
                        tilesift_error *error);
void filters_free(filter_set *self);

/* `keys` is working space. */
bool filters_apply(const filter_set *self, entry_batch *batch, key_list *keys, tilesift_error *error);
