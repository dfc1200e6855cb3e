#include "summary/summary_json.h"

#include "base/number.h"

static json_t *histogram_to_json(const uint64_t *counts, size_t size) {
    json_t *object = json_object();
    for (size_t i = 0; i < size; i++) {
        char key[NUMBER_MAX_DIGITS + 1];
        key[number_print(i, key)] = '\0';
        if (counts[i] > 0)
            json_put(&object, key, json_integer((json_int_t)counts[i]));
    }
    return object;
}

static json_t *best_to_json(const best_words *best) {
    json_t *array = best->failed ? NULL : json_array();
    for (size_t i = 0; i < best->count; i++) {
        json_t *item = json_object();
        json_put(&item, "word", json_harmless_string(buffer_text(&best->items[i].word)));
        json_put(&item, "score", json_integer(best->items[i].score));
        json_push(&array, item);
    }
    return array;
}

void summary_write_json(const summary *self, json_t *shard, buffer *out) {
    json_t *status = json_object();
    for (size_t i = 0; i < WORD_STATUS_COUNT; i++)
        json_put(&status, word_statuses[i].name, json_integer((json_int_t)self->status[i]));
    json_t *root = json_object();
    json_put(&root, "format", json_integer(SUMMARY_FORMAT));
    json_put(&root, "entries", json_integer((json_int_t)summary_entries(self)));
    json_put(&root, "skipped_lines", json_integer((json_int_t)self->skipped_lines));
    json_put(&root, "score_sum", json_integer((json_int_t)summary_score_sum(self)));
    json_put(&root, "status", status);
    json_put(&root, "by_score", histogram_to_json(self->by_score, self->score_count));
    json_put(&root, "by_length", histogram_to_json(self->by_length, COUNT_OF(self->by_length)));
    json_put(&root, "by_blanks", histogram_to_json(self->by_blanks, COUNT_OF(self->by_blanks)));
    json_put(&root, "top", best_to_json(&self->best));
    if (shard != NULL)
        json_put(&root, "shard", json_incref(shard));
    json_finish(root, out);
}
