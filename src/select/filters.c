#include "select/filters.h"

#include "base/names.h"
#include "tiles/pattern.h"

/* The statuses, and then a name for all but the first. */
const char *const only_names[] = {"ok", "bad_char", "too_short", "too_long", "no_tiles", "rejected", NULL};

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
    /* An entry that has no score or no length is in no range of them. */
    if (options->score != NULL)
        *outcomes &= 1U << OUTCOME_OK;
    if (options->length != NULL)
        *outcomes &= ~(1U << OUTCOME_BAD_CHAR);
    return true;
}

bool filters_init(filter_set *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                  tilesift_error *error) {
    *self = (filter_set){
        .scorer = scorer,
        .by_verdict = options->only || options->score || options->length,
        .lowercase_only = options->lowercase_only,
        .has_pattern = options->match != NULL,
        .needs_keys = options->match || options->lexicon || options->exclude,
    };
    return choose_outcomes(self, options, error) &&
           range_parse(options->score, "--score", &self->verdicts.scores, error) &&
           range_parse(options->length, "--length", &self->verdicts.lengths, error) &&
           (!self->has_pattern ||
            pattern_parse(&scorer->speller, options->match, "--match", &self->pattern, error));
}

bool filters_load_lists(filter_set *self, const tilesift_batch_options *options,
                        const list_settings *settings, unsigned threads, monitor *watcher,
                        tilesift_error *error) {
    load_plan plan = {.scorer = self->scorer, .settings = settings, .threads = threads, .monitor = watcher};
    return (options->lexicon == NULL || word_set_load(&plan, options->lexicon, &self->lexicon, error)) &&
           (options->exclude == NULL || word_set_load(&plan, options->exclude, &self->excluded, error));
}

void filters_free(filter_set *self) {
    buffer_free(&self->pattern);
    word_set_free(self->lexicon);
    word_set_free(self->excluded);
}

/* Keeps the rows that the set has if `wanted`, and else those that it lacks. */
static bool narrow_by_set(const word_set *set, bool wanted, entry_batch *batch, key_list *keys,
                          tilesift_error *error) {
    key_list_clear(keys);
    if (!key_list_add(keys, batch, batch->keys, error))
        return false;
    word_set_look_up(set, wanted, keys);
    key_list_narrow(keys, 0, &batch->selected);
    return true;
}

bool filters_apply(const filter_set *self, entry_batch *batch, key_list *keys, tilesift_error *error) {
    bool passes[BATCH_CAPACITY];
    if (self->by_verdict) {
        ISA_CHOOSE(verdict_filter, self->scorer->isa)->test(&self->verdicts, batch, passes);
        selection_narrow(&batch->selected, passes);
    }
    if (self->has_pattern) {
        ISA_CHOOSE(match_filter, self->scorer->isa)->test(batch, buffer_text(&self->pattern), passes);
        selection_narrow(&batch->selected, passes);
    }
    if (self->lowercase_only) {
        ISA_CHOOSE(lowercase_filter, self->scorer->isa)->test(batch, passes);
        selection_narrow(&batch->selected, passes);
    }
    return (self->lexicon == NULL || narrow_by_set(self->lexicon, true, batch, keys, error)) &&
           (self->excluded == NULL || narrow_by_set(self->excluded, false, batch, keys, error));
}
