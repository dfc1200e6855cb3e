/* Reading a stored summary, which may be damaged. */
#include "summary/summary_json.h"

#include "base/number.h"

/* Far more than any run counts, and few enough that no sum of them overflows. */
#define HIGHEST_COUNT (INT64_MAX / 4)

static bool add_count(const json_t *value, uint64_t *total, uint64_t *own_total) {
    json_int_t count = json_is_integer(value) ? json_integer_value(value) : -1;
    if (count < 0 || count > HIGHEST_COUNT || *total > HIGHEST_COUNT || *own_total > HIGHEST_COUNT)
        return false;
    *total += (uint64_t)count;
    *own_total += (uint64_t)count;
    return true;
}

static bool is_figure(const json_t *document, const char *name, uint64_t wanted) {
    const json_t *value = json_object_get(document, name);
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           (uint64_t)json_integer_value(value) == wanted;
}

/* Its counts must come to `valid`. Gives the sum of its values. */
static bool add_histogram(json_t *object, uint64_t *counts, size_t size, uint64_t valid, uint64_t *sum) {
    uint64_t total = 0;
    *sum = 0;
    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at)) {
        uint64_t value = 0;
        if (!number_parse(text_of(json_object_iter_key(at)), size - 1, &value) ||
            !add_count(json_object_iter_value(at), &counts[value], &total))
            return false;
        *sum += value * (uint64_t)json_integer_value(json_object_iter_value(at));
    }
    return json_is_object(object) && total == valid;
}

static bool add_best(summary *self, const json_t *array, uint64_t valid) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *word = json_object_get(json_array_get(array, i), "word");
        const json_t *score = json_object_get(json_array_get(array, i), "score");
        if (!json_is_string(word) || !json_is_integer(score) || json_integer_value(score) < 0 ||
            json_integer_value(score) > SUMMARY_HIGHEST_SCORE ||
            self->by_score[json_integer_value(score)] == 0)
            return false;
        best_words_offer(&self->best, (text){json_string_value(word), json_string_length(word)},
                         (unsigned)json_integer_value(score));
    }
    return json_is_array(array) && json_array_size(array) == MIN(valid, BEST_WORD_COUNT);
}

/* Returns the member that is wrong, or NULL. */
static const char *add_members(summary *self, const json_t *document) {
    uint64_t entries = 0;
    uint64_t valid = 0;
    uint64_t sum = 0;
    for (size_t i = 0; i < WORD_STATUS_COUNT; i++) {
        if (!add_count(json_object_get(json_object_get(document, "status"), word_statuses[i].name),
                       &self->status[i], &entries))
            return "status";
        valid = i == TILESIFT_WORD_OK ? entries : valid;
    }
    if (!is_figure(document, "entries", entries))
        return "entries";
    if (!add_count(json_object_get(document, "skipped_lines"), &self->skipped_lines, &sum))
        return "skipped_lines";
    if (!add_histogram(json_object_get(document, "by_length"), self->by_length, COUNT_OF(self->by_length),
                       valid, &sum))
        return "by_length";
    if (!add_histogram(json_object_get(document, "by_blanks"), self->by_blanks, COUNT_OF(self->by_blanks),
                       valid, &sum))
        return "by_blanks";
    if (!add_histogram(json_object_get(document, "by_score"), self->by_score, self->score_count, valid, &sum))
        return "by_score";
    if (!is_figure(document, "score_sum", sum))
        return "score_sum";
    return add_best(self, json_object_get(document, "top"), valid) ? NULL : "top";
}

bool summary_add_json(summary *self, const json_t *document, const char *file, tilesift_error *error) {
    if (!json_check_format(document, SUMMARY_FORMAT, "summary", file, error))
        return false;
    const char *wrong = add_members(self, document);
    return wrong == NULL ||
           error_input(error, file, 0,
                       "the summary is damaged: \"%s\" is missing or does not fit the rest; make it again",
                       wrong);
}
