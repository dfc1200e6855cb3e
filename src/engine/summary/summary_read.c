/* Reading a stored summary, which may be damaged. */
#include "engine/summary/summary_json.h"

#include "core/base/number.h"
#include "core/base/utf8.h"

/* Both terms are below 2^63, since check_totals follows each summary. */
static bool add_count(const dom_value *value, uint64_t *total, uint64_t *own_total) {
    int64_t count = dom_integer_or(value, -1);
    if (count < 0)
        return false;
    *total += (uint64_t)count;
    return summary_total_add(own_total, (uint64_t)count, 1);
}

static bool is_figure(const dom_value *document, const char *name, uint64_t wanted) {
    int64_t stored = dom_integer_or(dom_member(document, name), -1);
    return stored >= 0 && (uint64_t)stored == wanted;
}

/* Its counts must come to `valid`. Gives the sum of its values. */
static bool add_histogram(const dom_value *object, uint64_t *counts, size_t size, uint64_t valid,
                          uint64_t *sum) {
    uint64_t total = 0;
    *sum = 0;
    for (dom_cursor member = {0}; dom_next_member(object, &member);) {
        uint64_t value = 0;
        if (!number_parse(text_of(member.key), size - 1, &value) ||
            !add_count(member.value, &counts[value], &total) ||
            !summary_total_add(sum, value, (uint64_t)dom_integer_or(member.value, 0)))
            return false;
    }
    return dom_kind_of(object) == DOM_OBJECT && total == valid;
}

/* The best words take no account of weights, so with those the counts say nothing about them. */
static bool add_best(summary *self, const dom_value *array, uint64_t valid) {
    for (size_t i = 0; i < dom_size(array); i++) {
        text word = dom_text(dom_member(dom_item(array, i), "word"));
        int64_t score = dom_integer_or(dom_member(dom_item(array, i), "score"), -1);
        if (word.data == NULL || score < 0 || score > SUMMARY_MAX_SCORE ||
            (self->weight == NULL && self->by_score[score] == 0))
            return false;
        best_words_offer(&self->best, word, (unsigned)score);
    }
    return dom_kind_of(array) == DOM_ARRAY &&
           (self->weight != NULL ? dom_size(array) <= BEST_WORD_COUNT && dom_size(array) >= (valid > 0)
                                 : dom_size(array) == MIN(valid, BEST_WORD_COUNT));
}

/* The first bag names the tiles, and later ones must be the same. */
static bool add_bag(summary *self, const dom_value *bag) {
    bool is_first = self->tile_count == 0;
    if (dom_kind_of(bag) != DOM_OBJECT || dom_size(bag) == 0 || dom_size(bag) > TILE_SET_MAX_TILES ||
        (!is_first && dom_size(bag) != self->tile_count))
        return false;
    self->tile_count = dom_size(bag);
    summary_tile *at = self->tiles;
    for (dom_cursor member = {0}; dom_next_member(bag, &member); at++) {
        int64_t count = dom_integer_or(member.value, -1);
        size_t size = strlen(member.key);
        if (count < 0 || count > TILE_MAX_FIGURE || size == 0 || size >= sizeof at->name)
            return false;
        if (is_first) {
            memcpy(at->name, member.key, size);
            at->in_bag = (uint64_t)count;
        }
    }
    /* By name, since a tool that has passed the JSON on may have sorted its keys. */
    for (at = self->tiles; at < self->tiles + self->tile_count; at++)
        if (!is_figure(bag, at->name, at->in_bag))
            return false;
    return true;
}

static bool add_uses(summary *self, const dom_value *object, uint64_t tiles_laid) {
    uint64_t total = 0;
    size_t found = 0;
    for (summary_tile *at = self->tiles; at < self->tiles + self->tile_count; at++) {
        const dom_value *uses = dom_member(object, at->name);
        if (uses != NULL && !add_count(uses, &at->uses, &total))
            return false;
        found += uses != NULL;
    }
    return dom_kind_of(object) == DOM_OBJECT && found == dom_size(object) && total == tiles_laid;
}

static bool add_bad_characters(summary *self, const dom_value *object, const dom_value *status) {
    uint64_t total = 0;
    for (dom_cursor member = {0}; dom_next_member(object, &member);) {
        text key = text_of(member.key);
        uint32_t character = 0;
        uint64_t count = 0;
        if (!text_starts_with(key, "U+") || !hexadecimal_parse(text_from(key, 2), &character) ||
            character >= CHARACTER_LIMIT || utf8_is_surrogate(character) ||
            !add_count(member.value, &count, &total))
            return false;
        character_counts_add(&self->bad_characters, (int32_t)character, count);
    }
    return dom_kind_of(object) == DOM_OBJECT &&
           is_figure(status, word_statuses[TILESIFT_WORD_BAD_CHAR].name, total);
}

/* These two return the member that is wrong, or NULL. */
static const char *add_letters(summary *self, const dom_value *document, uint64_t tiles_laid) {
    const dom_value *bag = dom_member(document, "bag");
    const dom_value *uses = dom_member(document, "by_tile");
    const dom_value *characters = dom_member(document, "bad_chars");
    if (bag == NULL && uses == NULL && characters == NULL) {
        self->lacks_letters = true;
        return NULL;
    }
    return !add_bag(self, bag)                                                     ? "bag"
           : !add_uses(self, uses, tiles_laid)                                     ? "by_tile"
           : !add_bad_characters(self, characters, dom_member(document, "status")) ? "bad_chars"
                                                                                   : NULL;
}

static const char *add_members(summary *self, const dom_value *document) {
    uint64_t entries = 0;
    uint64_t valid = 0;
    uint64_t sum = 0;
    uint64_t tiles_laid = 0;
    const dom_value *weight = dom_member(document, "weight");
    if (weight != NULL && (self->weight = dom_text(weight).data) == NULL)
        return "weight";
    for (size_t i = 0; i < WORD_STATUS_COUNT; i++) {
        if (!add_count(dom_member(dom_member(document, "status"), word_statuses[i].name), &self->status[i],
                       &entries))
            return "status";
        valid = i == TILESIFT_WORD_OK ? entries : valid;
    }
    if (!is_figure(document, "entries", entries))
        return "entries";
    if (!add_count(dom_member(document, "skipped_lines"), &self->skipped_lines, &sum))
        return "skipped_lines";
    if (!add_histogram(dom_member(document, "by_length"), self->by_length, COUNT_OF(self->by_length), valid,
                       &tiles_laid))
        return "by_length";
    if (!add_histogram(dom_member(document, "by_blanks"), self->by_blanks, COUNT_OF(self->by_blanks), valid,
                       &sum))
        return "by_blanks";
    if (!add_histogram(dom_member(document, "by_score"), self->by_score, self->score_count, valid, &sum))
        return "by_score";
    if (!is_figure(document, "score_sum", sum))
        return "score_sum";
    return add_best(self, dom_member(document, "top"), valid) ? add_letters(self, document, tiles_laid)
                                                              : "top";
}

static bool check_totals(const summary *self, const char *file, tilesift_error *error) {
    uint64_t entries = 0;
    uint64_t points = 0;
    uint64_t tiles = 0;
    bool fit = self->skipped_lines <= SUMMARY_MAX_TOTAL;
    for (size_t status = 0; status < WORD_STATUS_COUNT; status++)
        fit &= summary_total_add(&entries, self->status[status], 1);
    for (size_t score = 0; score < self->score_count; score++)
        fit &= summary_total_add(&points, self->by_score[score], score);
    for (size_t length = 0; length < COUNT_OF(self->by_length); length++)
        fit &= summary_total_add(&tiles, self->by_length[length], length);
    return fit || error_input(error, file, 0, SUMMARY_TOO_HIGH);
}

bool summary_add_json(summary *self, const dom_value *document, const char *file, tilesift_error *error) {
    if (!dom_check_format(document, SUMMARY_FORMAT, "summary", file, error))
        return false;
    const char *wrong = add_members(self, document);
    if (wrong != NULL)
        return error_input(
            error, file, 0,
            "the summary is damaged: \"%s\" is missing or does not fit the rest; make it again", wrong);
    return self->bad_characters.failed ? error_memory(error) : check_totals(self, file, error);
}
