/* The columns whose text is in a list: the entry as typed, and a field. */
#include "engine/columns/joined_record.h"
#include "engine/columns/table.h"

static bool point_to_spans(const row_window *window, const text_spans *spans,
                           column_values *restrict values) {
    const entry_batch *batch = window->batch;
    const uint16_t *rows = window->rows;
    uint32_t spare[2][WINDOW_ROWS];
    const uint32_t *start = row_window_gather(window, spans->start, sizeof *start, spare[0]);
    const uint32_t *end = row_window_gather(window, spans->end, sizeof *end, spare[1]);
    const char *bytes = batch->bytes.data;
    cells *restrict out = values->text;
    uint32_t all_starts = 0;
    for (size_t i = 0, count = window->count; i < count; i++) {
        out->data[i] = bytes + (start[i] & ~SPAN_CLEANED);
        out->size[i] = end[i] - start[i];
        all_starts |= start[i];
    }
    memset(values->is_plain, true, window->count);
    for (size_t i = 0; (all_starts & SPAN_CLEANED) && i < window->count; i++) {
        if (start[i] & SPAN_CLEANED) {
            cell_set(out, i, entry_batch_text(batch, spans, rows[i]));
            values->is_plain[i] = false;
        }
    }
    return true;
}

static bool compute_word(const row_window *window, column_values *values) {
    return point_to_spans(window, &window->batch->words, values);
}

static bool compute_unspellable(const row_window *window, column_values *values) {
    compute_word(window, values);
    for (size_t i = 0; i < window->count; i++)
        values->text->size[i] &= -(uint32_t)(window->batch->keys[window->rows[i]].bytes[KEY_TAG] == TAG_NONE);
    return true;
}

/* A batch of a joined list itself, as it is loaded, has its fields in place. */
static bool compute_field(const row_window *window, column_values *values) {
    const entry_batch *batch = window->batch;
    const list_field *field = window->field;
    bool takes_lone_commas = field->mark == MARK_UNKNOWN && field->join == 0 && batch->is_in_semicolon_table;
    values->mark = takes_lone_commas ? MARK_LONE_COMMA
                                     : field_mark_in(field, field->join > 0 ? field->has_own_numbers
                                                                            : batch->has_own_numbers);
    if (field->join == 0 || batch->joined == NULL)
        return point_to_spans(window, &batch->fields[batch->field_slots[field->number]], values);
    const char *const *records = batch->joined[field->join - 1];
    for (size_t i = 0, place = field->number + 1; i < window->count; i++) {
        cell_set(values->text, i, joined_record_cell(records[window->rows[i]], place));
        values->is_plain[i] = joined_record_is_plain(records[window->rows[i]], place);
    }
    return true;
}

const column word_column = {.name = "word",
                            .type = COLUMN_TEXT,
                            .needs = NEEDS_BATCH,
                            .compute = compute_word,
                            .sorts_as = &spelling_column};
const column unspellable_column = {.type = COLUMN_TEXT, .needs = NEEDS_KEYS, .compute = compute_unspellable};
const column kept_field_column = {.type = COLUMN_FIELD, .needs = NEEDS_BATCH, .compute = compute_field};
