#include "report/filter.h"

#include "base/names.h"
#include "lists/each_entry.h"
#include "tiles/pattern.h"
#include "tiles/unicode.h"

/* The statuses, and then a name for all but the first. */
const char *const only_names[] = {"ok", "bad_char", "too_short", "too_long", "no_tiles", "rejected", NULL};

static bool choose_outcomes(filter *self, const tilesift_batch_options *options, tilesift_error *error) {
    text rest = text_of(options->only ? options->only : "ok,rejected");
    for (text name; text_next_item(&rest, ',', &name);) {
        int chosen = 0;
        if (!names_choose(only_names, name, "status", &chosen, error))
            return false;
        for (unsigned outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            self->outcomes[outcome] |=
                chosen == WORD_STATUS_COUNT ? outcome < OUTCOME_OK : (int)outcome_status(outcome) == chosen;
    }
    /* An entry that has no score or no length is in no range of them. */
    for (unsigned outcome = 0; options->score != NULL && outcome < OUTCOME_OK; outcome++)
        self->outcomes[outcome] = false;
    self->outcomes[OUTCOME_BAD_CHAR] &= options->length == NULL && options->match == NULL;
    return true;
}

bool filter_init(filter *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                 tilesift_error *error) {
    *self = (filter){
        .scorer = scorer,
        .by_verdict = options->only || options->score || options->length || options->match,
        .lowercase_only = options->lowercase_only,
        .has_pattern = options->match != NULL,
        .has_lexicon = options->lexicon != NULL,
    };
    return choose_outcomes(self, options, error) &&
           range_parse(options->score, "--score", &self->scores, error) &&
           range_parse(options->length, "--length", &self->lengths, error) &&
           (!self->has_pattern ||
            pattern_parse(&scorer->speller, options->match, "--match", &self->pattern, error));
}

static void append_key(const spelling *tiles, text entry, buffer *key) {
    if (tiles != NULL) {
        buffer_append_text(key, buffer_text(&tiles->tiles));
        return;
    }
    buffer_append_byte(key, (char)PATTERN_ANY); /* which no tile is */
    if (!text_is_ascii(entry) && unicode_append_normalised(key, entry, unicode_upper))
        return;
    for (size_t i = 0; i < entry.size; i++)
        buffer_append_byte(key, ascii_upper(entry.data[i]));
}

void filter_append_key(entry_view *entry, buffer *key) {
    append_key(entry_has_tiles(entry) ? entry_spelling(entry) : NULL, entry_text(entry), key);
}

typedef struct {
    const speller *speller;
    text_set *set;
    spelling spelled;
    buffer key;
} list_loader;

static bool load_entry(void *context, text entry, tilesift_error *error) {
    list_loader *self = context;
    bool added = false;
    self->key.size = 0;
    append_key(speller_spell(self->speller, entry, &self->spelled) ? &self->spelled : NULL, entry,
               &self->key);
    text_set_add(self->set, buffer_text(&self->key), &added);
    return spelling_check(&self->spelled, error) && buffer_check(&self->key, error) &&
           buffer_check(&self->set->members, error);
}

static bool load_list(const tilesift_scorer *scorer, const char *path, text_set *set, const monitor *watcher,
                      tilesift_error *error) {
    list_loader loader = {.speller = &scorer->speller, .set = set};
    bool loaded =
        path == NULL || list_each_entry(path, &scorer->fallback, watcher, load_entry, &loader, error);
    spelling_free(&loader.spelled);
    buffer_free(&loader.key);
    return loaded;
}

bool filter_load_lists(filter *self, const tilesift_batch_options *options, const monitor *watcher,
                       tilesift_error *error) {
    return load_list(self->scorer, options->lexicon, &self->lexicon, watcher, error) &&
           load_list(self->scorer, options->exclude, &self->excluded, watcher, error);
}

void filter_free(filter *self) {
    buffer_free(&self->pattern);
    text_set_free(&self->lexicon);
    text_set_free(&self->excluded);
}

/* Sixty-four entries are judged before any is moved, so that no load waits for the place of a store. */
static void filter_by_verdict(const filter *self, scorer_space *space) {
    enum { TOGETHER = 64 };
    size_t kept = 0;
    for (size_t first = 0, count = space->entries.count; first < count; first += TOGETHER) {
        uint64_t passing = 0;
        for (size_t i = MIN(count, first + TOGETHER); i-- > first;) {
            entry_view entry = entry_at(self->scorer, space, i);
            passing = 2 * passing +
                      (self->outcomes[entry.result.outcome] & range_holds(self->scores, entry.result.score) &
                       range_holds(self->lengths, entry_length(&entry)));
        }
        for (; passing != 0; passing &= passing - 1)
            scorer_space_move(space, kept++, first + (size_t)__builtin_ctzll(passing));
    }
    space->entries.count = kept;
}

static bool passes_by_text(const filter *self, entry_view *entry, buffer *key) {
    if ((self->lowercase_only && unicode_has_upper_case(entry_text(entry))) ||
        (self->has_pattern &&
         !pattern_matches(buffer_text(&self->pattern), buffer_text(&entry_spelling(entry)->tiles))))
        return false;
    if (!self->has_lexicon && self->excluded.count == 0)
        return true;
    key->size = 0;
    filter_append_key(entry, key);
    return (!self->has_lexicon || text_set_has(&self->lexicon, buffer_text(key))) &&
           !text_set_has(&self->excluded, buffer_text(key));
}

bool filter_slice(const filter *self, scorer_space *space, buffer *key, tilesift_error *error) {
    if (self->by_verdict)
        filter_by_verdict(self, space);
    if (self->lowercase_only || self->has_pattern || self->has_lexicon || self->excluded.count > 0) {
        size_t kept = 0;
        for (size_t i = 0; i < space->entries.count; i++) {
            entry_view entry = entry_at(self->scorer, space, i);
            if (passes_by_text(self, &entry, key))
                scorer_space_move(space, kept++, i);
        }
        space->entries.count = kept;
    }
    return buffer_check(key, error) && spelling_check(&space->spelled, error);
}
