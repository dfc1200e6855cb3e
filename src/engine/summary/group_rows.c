/* The records that share a key are a tie, and are added up in a table. Words that cannot be spelled all tie,
 * so that table may outgrow its memory. All that is left then takes two more sorts: by key and value, to add
 * up, and by key and first place, to write. */
#include "engine/summary/group_rows.h"

#include "core/base/number.h"
#include "core/base/text_set.h"
#include "engine/sort/record_chunk.h"

const char *const group_figure_names[] = {"entries", "ok", "mean_score", "best_score"};

enum { WRITE_SIZE = 1 << 20, KNOWN_ENDING_BITS = 9, MAX_ENDING = 96 };

/* Where groups are many, most have the same few figures. */
typedef struct {
    group_figures figures;
    size_t size; /* 0 if it is unused */
    char cells[MAX_ENDING];
} row_ending;

typedef struct {
    const report_output *out;
    buffer rows;
    uint64_t row_count;
    buffer mean;
    row_ending endings[1 << KNOWN_ENDING_BITS];

    /* The present tie. Its first value is kept apart, as most ties have no other. */
    bool has_tie;
    buffer key;
    buffer value;
    group_figures figures;
    text_set others;
    size_t table_memory;

    bool has_overflowed;
    record_spool rest;
    uint64_t place; /* of the next record among the rest */
    buffer spare_key;
    buffer spare_rows;
} group_writer;

static void append_figures(group_writer *self, group_figures figures) {
    const row_form *form = self->out->form;
    size_t first = form->layout.count - FIGURE_COUNT;
    row_ending *known =
        &self->endings[(figures.entries << 32 ^ figures.score_sum ^ figures.ok << 48) * 0x9E3779B97F4A7C15U >>
                       (64 - KNOWN_ENDING_BITS)];
    if (known->size > 0 && known->figures.entries == figures.entries && known->figures.ok == figures.ok &&
        known->figures.score_sum == figures.score_sum && known->figures.best_score == figures.best_score) {
        buffer_append_padded(&self->rows, (text){known->cells, known->size}, CELL_PADDING);
        return;
    }
    size_t start = self->rows.size;
    self->mean.size = 0;
    if (figures.ok > 0)
        buffer_append_ratio(&self->mean, figures.score_sum, figures.ok, 2);
    row_form_append_number(form, first + AT_ENTRIES, figures.entries, &self->rows);
    row_form_append_number(form, first + AT_OK, figures.ok, &self->rows);
    row_form_append_text(form, first + AT_MEAN, buffer_text(&self->mean), &self->rows);
    row_form_append_number(form, first + AT_BEST, figures.ok > 0 ? figures.best_score : NUMBER_NONE,
                           &self->rows);
    self->rows.failed |= self->mean.failed;
    if (!self->rows.failed && self->rows.size - start <= MAX_ENDING) {
        known->figures = figures;
        memcpy(known->cells, self->rows.data + start, known->size = self->rows.size - start);
    }
}

static bool flush_rows(group_writer *self, tilesift_error *error) {
    bool written = report_output_check_size(self->out, self->row_count, error) &&
                   sink_write(self->out->rows, &self->rows, error);
    self->rows.size = 0;
    return written;
}

static bool write_row(group_writer *self, text values, group_figures figures, tilesift_error *error) {
    const row_form *form = self->out->form;
    size_t last = form->layout.count - FIGURE_COUNT - 1;
    for (size_t place = 0; place < last; place++) {
        const char *end = memchr(values.data, CELL_END, values.size);
        text value = end != NULL ? text_between(values.data, end) : values;
        row_form_append_text(form, place, value, &self->rows);
        values = text_from(values, value.size + (end != NULL));
    }
    row_form_append_text(form, last, values, &self->rows);
    append_figures(self, figures);
    self->row_count++;
    return self->rows.size < WRITE_SIZE || flush_rows(self, error);
}

/* No value has a zero byte, so one ends it. The rows are the place, and then the group's record. */
static bool put_aside(group_writer *self, text key, text value, group_figures figures,
                      tilesift_error *error) {
    char place[sizeof self->place];
    big_endian_store(place, self->place++);
    self->spare_key.size = self->spare_rows.size = 0;
    buffer_append_text(&self->spare_key, key);
    buffer_append_text(&self->spare_key, value);
    buffer_append_byte(&self->spare_key, '\0');
    buffer_append(&self->spare_rows, place, sizeof place);
    group_record_append(&self->spare_rows, figures, value);
    return buffer_check(&self->spare_key, error) && buffer_check(&self->spare_rows, error) &&
           record_spool_add(&self->rest, buffer_text(&self->spare_key), buffer_text(&self->spare_rows),
                            error);
}

static bool end_group(group_writer *self, text value, group_figures figures, tilesift_error *error) {
    return self->has_overflowed ? put_aside(self, buffer_text(&self->key), value, figures, error)
                                : write_row(self, value, figures, error);
}

static bool end_tie(group_writer *self, tilesift_error *error) {
    enum { SMALL_TABLE = 1024 };
    bool done = !self->has_tie || end_group(self, buffer_text(&self->value), self->figures, error);
    self->has_tie = false;
    if (self->others.count == 0)
        return done;
    for (size_t offset = 0; done && text_set_next(&self->others, &offset);)
        done = end_group(self, text_set_member(&self->others, offset),
                         *(const group_figures *)text_set_value(&self->others, offset), error);
    /* Clearing a table that has grown would slow every later tie. */
    (self->others.slot_count > SMALL_TABLE ? text_set_free : text_set_clear)(&self->others);
    return done;
}

static inline bool holds(const buffer *held, text other) {
    return held->size == other.size && tiles_equal(other, held->data);
}

static inline bool start_tie(group_writer *self, text key, text value, group_figures figures,
                             tilesift_error *error) {
    self->has_tie = true;
    self->key.size = self->value.size = 0;
    buffer_append_padded(&self->key, key, KEY_WIDTH);
    buffer_append_padded(&self->value, value, KEY_WIDTH);
    self->figures = figures;
    return buffer_check(&self->key, error) && buffer_check(&self->value, error);
}

static bool take_record(void *context, text key, text value, tilesift_error *error) {
    group_writer *self = context;
    group_figures figures = group_record_take_figures(&value);
    if (self->has_overflowed)
        return put_aside(self, key, value, figures, error);
    if (!self->has_tie || !holds(&self->key, key))
        return end_tie(self, error) && start_tie(self, key, value, figures, error);
    if (holds(&self->value, value)) {
        group_figures_add(&self->figures, figures);
        return true;
    }
    self->others.value_size = sizeof figures;
    size_t offset = text_set_add(&self->others, value, &(bool){0});
    if (offset == 0)
        return error_memory(error);
    group_figures_add(text_set_value(&self->others, offset), figures);
    self->has_overflowed = text_set_memory_used(&self->others) > self->table_memory;
    return !self->has_overflowed || end_tie(self, error);
}

/* Of the records that were put aside, `key` holds a group's whole key, and `value` its first record. */
static bool pass_on_sum(group_writer *self, tilesift_error *error) {
    if (!self->has_tie)
        return true;
    text value = text_from(buffer_text(&self->value), sizeof self->place);
    group_record_take_figures(&value);
    self->has_tie = false;
    self->key.size -= value.size + 1;
    self->spare_rows.size = 0;
    buffer_append(&self->key, self->value.data, sizeof self->place);
    group_record_append(&self->spare_rows, self->figures, value);
    return buffer_check(&self->key, error) && buffer_check(&self->spare_rows, error) &&
           record_spool_add(&self->rest, buffer_text(&self->key), buffer_text(&self->spare_rows), error);
}

static bool sum_record(void *context, text key, text rows, tilesift_error *error) {
    group_writer *self = context;
    text record = text_from(rows, sizeof self->place);
    group_figures figures = group_record_take_figures(&record);
    if (!self->has_tie || !holds(&self->key, key))
        return pass_on_sum(self, error) && start_tie(self, key, rows, figures, error);
    group_figures_add(&self->figures, figures);
    return true;
}

static bool write_record(void *context, text key, text value, tilesift_error *error) {
    (void)key;
    group_figures figures = group_record_take_figures(&value);
    return write_row(context, value, figures, error);
}

bool group_rows_write(sorter *filled, const report_output *out, tilesift_error *error) {
    group_writer *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    self->out = out;
    self->table_memory = filled->plan.memory / 4;
    row_form_append_start(out->form, &self->rows);
    bool done =
        sorter_visit(filled, (record_visitor){take_record, self}, error) && end_tie(self, error) &&
        (!self->has_overflowed ||
         (record_spool_sort(&self->rest, &filled->plan, (record_visitor){sum_record, self}, error) &&
          pass_on_sum(self, error) &&
          record_spool_sort(&self->rest, &filled->plan, (record_visitor){write_record, self}, error))) &&
        flush_rows(self, error);
    buffer *buffers[] = {&self->rows,  &self->mean,      &self->key,
                         &self->value, &self->spare_key, &self->spare_rows};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    text_set_free(&self->others);
    record_spool_free(&self->rest);
    free(self);
    return done;
}
