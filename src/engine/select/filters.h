/* Which entries a report and its summary keep, as far as that does not depend on columns or on earlier
 * entries. Each filter narrows the batch's selection, the cheapest first. */
#pragma once

#include "engine/lexicon/affixes.h"
#include "engine/select/tile_filters.h"
#include "engine/select/vector_filters.h"

/* --lexicon or --exclude */
typedef struct {
    word_set *set; /* NULL if it did not fit; the filter is then left to the run */
    spool overflow;
    bool wanted;
} list_filter;

/* --takes-prefix or --takes-suffix */
typedef struct {
    buffer pattern;
    word_end end;
    spelling_map remainders;
} affix_filter;

/* Zeroed, it can be freed. */
typedef struct {
    const tilesift_scorer *scorer;
    bool by_verdict; /* `verdicts` keeps less than everything */
    verdict_limits verdicts;
    tile_filters by_tiles;
    bool lowercase_only;
    list_filter *lists;
    size_t list_count;
    affix_filter *affixes;
    size_t affix_count;
    unsigned needs;
} filter_set;

extern const char *const only_names[], *const unique_by_names[];

/* Checks the options, whose arrays are not NULL. It reads no list yet. */
bool filters_init(filter_set *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                  tilesift_error *error);
bool filters_load_stems(filter_set *self, const tilesift_batch_options *options, const load_plan *plan,
                        tilesift_error *error);
/* Takes what they use from plan->memory. */
bool filters_load_lists(filter_set *self, const tilesift_batch_options *options, load_plan *plan,
                        tilesift_error *error);
/* If it needs the lexicon's words. */
bool filters_take_lexicon(filter_set *self, const word_list *words, const index_plan *plan,
                          tilesift_error *error);
void filters_free(filter_set *self);

/* `keys` is working space. */
bool filters_apply(const filter_set *self, entry_batch *batch, key_list *keys, tilesift_error *error);
