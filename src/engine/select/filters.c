#include "engine/select/filters.h"

#include "core/base/names.h"
#include "engine/columns/column.h"

/* The statuses, and then a name for all but the first. */
const char *const only_names[] = {"ok", "bad_char", "too_short", "too_long", "no_tiles", "rejected", NULL};
const char *const unique_by_names[] = {"alphagram", NULL};

static bool choose_outcomes(filter_set *self, const tilesift_batch_options *options, tilesift_error *error) {
    unsigned *outcomes = &self->verdicts.outcomes;
    text rest = text_of(options->only ? options->only : "ok,rejected");
    for (text name; text_next_item(&rest, ',', &name);) {
        int chosen = 0;
        if (!names_choose(only_names, name, "status", &chosen, error))
            return false;
        for (unsigned outcome = 0; outcome <= OUTCOME_OK; outcome++)
            if (chosen == WORD_STATUS_COUNT ? outcome < OUTCOME_OK : (int)outcome_status(outcome) == chosen)
                *outcomes |= 1U << outcome;
    }
    /* An entry that has no score or no length is in no range of them, and has no alphagram. */
    if (options->score != NULL)
        *outcomes &= 1U << OUTCOME_OK;
    if (options->length != NULL || options->unique_by != NULL)
        *outcomes &= ~(1U << OUTCOME_BAD_CHAR);
    return true;
}

static bool add_affixes(filter_set *self, const char *const *typed, word_end end, tilesift_error *error) {
    static const pattern_form forms[] = {{"--takes-prefix", ELEMENT_ANY_TILE, "OUT"},
                                         {"--takes-suffix", ELEMENT_ANY_TILE, "?S"}};
    for (; *typed != NULL; typed++) {
        affix_filter *added = &self->affixes[self->affix_count++];
        added->end = end;
        if (!pattern_parse_some(&self->scorer->speller, text_of(*typed), &forms[end], &added->pattern, error))
            return false;
    }
    return true;
}

bool filters_init(filter_set *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                  tilesift_error *error) {
    size_t lists = strings_count(options->lexicons) + strings_count(options->excludes);
    size_t affixes = strings_count(options->takes_prefix) + strings_count(options->takes_suffix);
    *self = (filter_set){
        .scorer = scorer,
        .by_verdict = options->only || options->score || options->length || options->unique_by,
        .lowercase_only = options->lowercase_only,
        .lists = calloc(lists + 1, sizeof *self->lists),
        .affixes = calloc(affixes + 1, sizeof *self->affixes),
    };
    if (self->lists == NULL || self->affixes == NULL)
        return error_memory(error);
    if (!choose_outcomes(self, options, error) ||
        !range_parse(options->score, "--score", &self->verdicts.scores, error) ||
        !range_parse(options->length, "--length", &self->verdicts.lengths, error) ||
        !tile_filters_init(&self->by_tiles, &scorer->speller, options, error))
        return false;
    if (self->by_tiles.filters.size > 0 || *options->stems != NULL || lists > 0)
        self->needs |= NEEDS_KEYS;
    if (affixes > 0)
        self->needs |= NEEDS_KEYS | NEEDS_WORDS;
    return add_affixes(self, options->takes_prefix, WORD_FRONT, error) &&
           add_affixes(self, options->takes_suffix, WORD_BACK, error);
}

static bool load_sets(filter_set *self, const char *const *paths, bool wanted, load_plan *plan,
                      tilesift_error *error) {
    for (; *paths != NULL; paths++) {
        list_filter *added = &self->lists[self->list_count++];
        added->wanted = wanted;
        plan->overflow = &added->overflow;
        if (!word_set_load(plan, *paths, &added->set, error))
            return false;
        load_plan_take_memory(plan, added->set);
    }
    return true;
}

bool filters_load_stems(filter_set *self, const tilesift_batch_options *options, const load_plan *plan,
                        tilesift_error *error) {
    for (const char *const *path = options->stems; *path != NULL; path++)
        if (!tile_filters_add_stems(&self->by_tiles, plan, *path, error))
            return false;
    return true;
}

bool filters_load_lists(filter_set *self, const tilesift_batch_options *options, load_plan *plan,
                        tilesift_error *error) {
    return load_sets(self, options->lexicons, true, plan, error) &&
           load_sets(self, options->excludes, false, plan, error);
}

bool filters_take_lexicon(filter_set *self, const word_list *words, const index_plan *plan,
                          tilesift_error *error) {
    for (affix_filter *at = self->affixes; at < self->affixes + self->affix_count; at++)
        if (!affix_find_remainders(&at->pattern, at->end, words, plan, &at->remainders, error))
            return false;
    return true;
}

void filters_free(filter_set *self) {
    tile_filters_free(&self->by_tiles);
    for (size_t i = 0; i < self->list_count; i++) {
        word_set_free(self->lists[i].set);
        spool_free(&self->lists[i].overflow);
    }
    for (size_t i = 0; i < self->affix_count; i++) {
        buffer_free(&self->affixes[i].pattern);
        spelling_map_free(&self->affixes[i].remainders);
    }
    free(self->lists);
    free(self->affixes);
}

static bool narrow_by_list(const list_filter *self, entry_batch *batch, key_list *keys,
                           tilesift_error *error) {
    key_list_clear(keys);
    if (!key_list_add(keys, batch, batch->keys, error))
        return false;
    word_set_look_up(self->set, self->wanted, keys);
    key_list_narrow(keys, 0, &batch->selected);
    return true;
}

static void narrow_by_affix(const affix_filter *self, entry_batch *batch) {
    bool passes[BATCH_CAPACITY];
    for (size_t first = 0; first < batch->selected.count; first += SPELLINGS_AT_ONCE) {
        const uint16_t *rows = batch->selected.rows + first;
        const uint8_t *found[SPELLINGS_AT_ONCE];
        size_t count = spelling_map_find_rows(&self->remainders, batch, first, found);
        for (size_t i = 0; i < count; i++)
            passes[first + i] = (*found[i] != 0) & (batch->keys[rows[i]].bytes[KEY_TAG] != TAG_NONE);
    }
    selection_narrow(&batch->selected, passes);
}

bool filters_apply(const filter_set *self, entry_batch *batch, key_list *keys, tilesift_error *error) {
    if (self->by_verdict) {
        bool passes[BATCH_CAPACITY];
        ISA_CHOOSE(verdict_filter, self->scorer->isa)->test(&self->verdicts, batch, passes);
        selection_narrow(&batch->selected, passes);
    }
    tile_filters_apply(&self->by_tiles, self->scorer->isa, batch);
    if (self->lowercase_only)
        narrow_to_lowercase(batch, self->scorer->isa);
    for (size_t i = 0; i < self->affix_count; i++)
        narrow_by_affix(&self->affixes[i], batch);
    for (size_t i = 0; i < self->list_count; i++)
        if (self->lists[i].set != NULL && !narrow_by_list(&self->lists[i], batch, keys, error))
            return false;
    return true;
}
