/* Which entries a report and its summary keep. */
#pragma once

#include "base/monitor.h"
#include "base/number.h"
#include "base/text_set.h"
#include "report/entry.h"
#include "tilesift/batch.h"

typedef struct {
    const tilesift_scorer *scorer;
    bool by_verdict; /* the next three keep less than everything */
    bool outcomes[OUTCOME_COUNT];
    range scores;
    range lengths;
    bool lowercase_only;
    bool has_pattern;
    buffer pattern;
    bool has_lexicon;
    text_set lexicon;
    text_set excluded;
} filter;

extern const char *const only_names[];

/* Checks the options. It reads no list yet. */
bool filter_init(filter *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                 tilesift_error *error);
bool filter_load_lists(filter *self, const tilesift_batch_options *options, const monitor *watcher,
                       tilesift_error *error);
void filter_free(filter *self);

/* Drops entries from a judged slice. `key` is working space. */
bool filter_slice(const filter *self, scorer_space *space, buffer *key, tilesift_error *error);

/* Appends what entries that are spelled alike share. One that cannot be spelled goes by its text, in any
 * case. */
void filter_append_key(entry_view *entry, buffer *key);
