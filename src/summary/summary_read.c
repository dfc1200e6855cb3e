/* Reading a stored summary, which may be damaged. */
#include "summary/summary_json.h"

#include "base/number.h"

/* Far more than any run counts, and few enough that no sum of them overflows. */
#define HIGHEST_COUNT (INT64_MAX / 4)

static bool add_count(const dom_value *value, uint64_t *total, uint64_t *own_total) {
    int64_t count = dom_integer_or(value, -1);
    if (count < 0 || count > HIGHEST_COUNT || *total > HIGHEST_COUNT || *own_total > HIGHEST_COUNT)
        return false;
    *total += (uint64_t)count;
    *own_total += (uint64_t)count;
    return true;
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
            !add_count(member.value, &counts[value], &total))
            return false;
        *sum += value * (uint64_t)dom_integer_or(member.value, 0);
    }
    return dom_kind_of(object) == DOM_OBJECT && total == valid;
}

static bool add_best(summary *self, const dom_value *array, uint64_t valid) {
    for (size_t i = 0; i < dom_size(array); i++) {
        text word = dom_text(dom_member(dom_item(array, i), "word"));
        int64_t score = dom_integer_or(dom_member(dom_item(array, i), "score"), -1);
        if (word.data == NULL || score < 0 || score > SUMMARY_HIGHEST_SCORE || self->by_score[score] == 0)
            return false;
        best_words_offer(&self->best, word, (unsigned)score);
    }
    return dom_kind_of(array) == DOM_ARRAY && dom_size(array) == MIN(valid, BEST_WORD_COUNT);
}

/* Returns the member that is wrong, or NULL. */
static const char *add_members(summary *self, const dom_value *document) {
    uint64_t entries = 0;
    uint64_t valid = 0;
    uint64_t sum = 0;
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
                       &sum))
        return "by_length";
    if (!add_histogram(dom_member(document, "by_blanks"), self->by_blanks, COUNT_OF(self->by_blanks), valid,
                       &sum))
        return "by_blanks";
    if (!add_histogram(dom_member(document, "by_score"), self->by_score, self->score_count, valid, &sum))
        return "by_score";
    if (!is_figure(document, "score_sum", sum))
        return "score_sum";
    return add_best(self, dom_member(document, "top"), valid) ? NULL : "top";
}

bool summary_add_json(summary *self, const dom_value *document, const char *file, tilesift_error *error) {
    if (!dom_check_format(document, SUMMARY_FORMAT, "summary", file, error))
        return false;
    const char *wrong = add_members(self, document);
    return wrong == NULL ||
           error_input(error, file, 0,
                       "the summary is damaged: \"%s\" is missing or does not fit the rest; make it again",
                       wrong);
}
