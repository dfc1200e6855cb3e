#include "engine/summary/summary_json.h"

#include "core/base/number.h"

static dom_value *histogram_to_json(const uint64_t *counts, size_t size) {
    dom_value *object = dom_new_object();
    for (size_t i = 0; i < size; i++) {
        char key[NUMBER_MAX_DIGITS + 1];
        key[number_print(i, key)] = '\0';
        if (counts[i] > 0)
            dom_put(&object, key, dom_new_integer((int64_t)counts[i]));
    }
    return object;
}

static dom_value *best_to_json(const best_words *best) {
    dom_value *array = best->failed ? NULL : dom_new_array();
    for (size_t i = 0; i < best->count; i++) {
        dom_value *item = dom_new_object();
        dom_put(&item, "word", dom_new_sanitised_string(buffer_text(&best->items[i].word)));
        dom_put(&item, "score", dom_new_integer(best->items[i].score));
        dom_push(&array, item);
    }
    return array;
}

static void put_letters(const summary *self, dom_value **root) {
    dom_value *uses = dom_new_object();
    dom_value *bag = dom_new_object();
    for (const summary_tile *at = self->tiles; at < self->tiles + self->tile_count; at++) {
        if (at->uses > 0)
            dom_put(&uses, at->name, dom_new_integer((int64_t)at->uses));
        dom_put(&bag, at->name, dom_new_integer((int64_t)at->in_bag));
    }
    dom_value *characters = dom_new_object();
    for (character_count at = {0}; character_counts_next(&self->bad_characters, &at);) {
        buffer key = {0};
        buffer_append_code_point(&key, at.character);
        const char *name = buffer_string(&key);
        dom_put(&characters, name, key.failed ? NULL : dom_new_integer((int64_t)at.count));
        buffer_free(&key);
    }
    dom_put(root, "by_tile", uses);
    dom_put(root, "bag", bag);
    dom_put(root, "bad_chars", characters);
}

void summary_write_json(const summary *self, dom_value *shard, buffer *out) {
    dom_value *status = dom_new_object();
    for (size_t i = 0; i < WORD_STATUS_COUNT; i++)
        dom_put(&status, word_statuses[i].name, dom_new_integer((int64_t)self->status[i]));
    dom_value *root = dom_new_object();
    dom_put(&root, "format", dom_new_integer(SUMMARY_FORMAT));
    if (self->weight != NULL)
        dom_put(&root, "weight", dom_new_sanitised_string(text_of(self->weight)));
    dom_put(&root, "entries", dom_new_integer((int64_t)summary_entries(self)));
    dom_put(&root, "skipped_lines", dom_new_integer((int64_t)self->skipped_lines));
    dom_put(&root, "score_sum", dom_new_integer((int64_t)summary_score_sum(self)));
    dom_put(&root, "status", status);
    dom_put(&root, "by_score", histogram_to_json(self->by_score, self->score_count));
    dom_put(&root, "by_length", histogram_to_json(self->by_length, COUNT_OF(self->by_length)));
    dom_put(&root, "by_blanks", histogram_to_json(self->by_blanks, COUNT_OF(self->by_blanks)));
    if (!self->lacks_letters)
        put_letters(self, &root);
    dom_put(&root, "top", best_to_json(&self->best));
    if (shard != NULL)
        dom_put(&root, "shard", dom_share(shard));
    dom_finish(root, out);
}
