/* The parts are read in the order of the shards, and the sort is stable, so ties come out as in one run.
 *
 * To drop repeats, a first sort by spelling and key brings each spelling's winner before its losers. A second
 * sorts the winners by their key, and then by their place in the input. */
#include "engine/shards/merge_reports.h"

#include "engine/shards/partial_shape.h"
#include "engine/sort/record_chunk.h"
#include "engine/summary/group_rows.h"
#include "engine/summary/summary.h"

enum { PLACE_SIZE = sizeof(uint64_t) };

typedef struct {
    part_list *list;
    size_t next_part;
    partial_shape shape;
    sort_plan sorting;
    report_output out;
    uint64_t records; /* read so far */
    uint64_t entries; /* of all the groups, as are the points */
    uint64_t points;
    buffer key;
    buffer spelling; /* the latest winner's */
    record_spool winners;
    sorter *sorter;
} report_merge;

/* Appends bytes that sort as `key` does, and end in their only zero. The sort needs that no key is the start
 * of another, which a file cannot be trusted for. */
static void append_closed_key(buffer *out, text key) {
    if (!buffer_reserve(out, 2 * key.size + 1))
        return;
    char *to = buffer_end(out);
    for (size_t i = 0; i < key.size; i++) {
        bool is_low = (uint8_t)key.data[i] <= 1;
        *to = 1;
        to += is_low;
        *to++ = (char)(key.data[i] + is_low);
    }
    *to++ = 0;
    out->size = (size_t)(to - out->data);
}

static bool is_row_of_cells(const record_layout *layout, text row) {
    for (const schema_field *field = layout->fields; field < layout->fields + layout->count; field++) {
        if (field_has_numbers(field->type) ? row.size < sizeof(uint64_t) : !text_contains(row, CELL_END))
            return false;
        cells_take(&row, field->type);
    }
    return row.size == 0;
}

static bool is_sound(const partial_shape *shape, text row) {
    const row_form *form = &shape->form;
    if (shape->is_grouped) {
        group_record_take_figures(&row);
        return !text_contains(row, '\0');
    }
    return form->dialect.form != REPORT_CELLS || is_row_of_cells(&form->layout, row);
}

static bool needs_sort(const partial_shape *shape) {
    return shape->is_sorted || shape->is_unique || shape->is_grouped;
}

/* Each shard's totals may be within the limit, and their sum not. */
static bool count_group(report_merge *self, text record, tilesift_error *error) {
    group_figures figures = group_record_take_figures(&record);
    return (summary_total_add(&self->entries, figures.entries, 1) &&
            summary_total_add(&self->points, figures.score_sum, 1)) ||
           error_set(error, TILESIFT_BAD_INPUT, SUMMARY_TOO_HIGH);
}

/* Appends a record for the first sort, or the bare row if there is none. */
static bool pass_on(report_merge *self, text key, text rows, buffer *out, tilesift_error *error) {
    text spelling = {"", 0};
    text row = rows;
    if ((self->shape.is_unique && !record_chunk_take(&rows, &spelling, &row)) || !is_sound(&self->shape, row))
        return partial_is_damaged(self->list->parts[self->next_part].name, error);
    if (self->shape.is_grouped && !self->shape.is_unique && !count_group(self, row, error))
        return false;
    self->records++;
    if (!needs_sort(&self->shape)) {
        buffer_append_text(out, row);
        return true;
    }
    self->key.size = 0;
    if (self->shape.is_unique)
        append_closed_key(&self->key, spelling);
    append_closed_key(&self->key, key);
    if (self->shape.is_unique && buffer_reserve(&self->key, PLACE_SIZE)) {
        big_endian_store(buffer_end(&self->key), self->records);
        self->key.size += PLACE_SIZE;
    }
    record_chunk_append(out, buffer_text(&self->key), row);
    return true;
}

/* Replaces `out` with what the next chunk gives. It is empty after the last part. */
static bool read_chunk(void *context, buffer *out, tilesift_error *error) {
    report_merge *self = context;
    for (out->size = 0; out->size == 0 && self->next_part < self->list->count;) {
        merge_part *part = &self->list->parts[self->next_part];
        text records;
        if (!monitor_check(self->list->monitor, error) ||
            !merge_part_resume(part, self->list->monitor, error) ||
            !partial_reader_next(part->reader, &records, error))
            return false;
        if (records.size == 0) {
            merge_part_close(part);
            self->next_part++;
        }
        for (text key, rows; record_chunk_take(&records, &key, &rows);)
            if (!pass_on(self, key, rows, out, error))
                return false;
        if (!buffer_check(&self->key, error) || !buffer_check(out, error))
            return false;
    }
    return true;
}

static bool sort_chunks(report_merge *self, chunk_source source, size_t limit, tilesift_error *error) {
    self->sorting.limit = limit;
    self->sorter = sorter_new(&self->sorting);
    return self->sorter != NULL ? sorter_add_chunks(self->sorter, source, error) : error_memory(error);
}

static bool keep_winner(void *context, text key, text row, tilesift_error *error) {
    report_merge *self = context;
    text spelling = text_first(key, strlen(key.data) + 1);
    if (text_equals(spelling, buffer_text(&self->spelling)))
        return true;
    self->spelling.size = 0;
    buffer_append_text(&self->spelling, spelling);
    return buffer_check(&self->spelling, error) &&
           record_spool_add(&self->winners, text_from(key, spelling.size), row, error);
}

/* The groups tie on their keys alone. An entry of no weight has kept out its repeats, and is in no group. */
static bool drop_place(void *context, text key, text record, tilesift_error *error) {
    report_merge *self = context;
    return group_record_take_figures(&(text){record.data, record.size}).entries == 0 ||
           (count_group(self, record, error) &&
            record_spool_add(&self->winners, text_first(key, key.size - PLACE_SIZE), record, error));
}

static bool sort_records(report_merge *self, tilesift_error *error) {
    chunk_source parts = {read_chunk, self};
    if (!self->shape.is_unique)
        return sort_chunks(self, parts, self->shape.limit, error);
    if (!sort_chunks(self, parts, SIZE_MAX, error) ||
        !sorter_visit(self->sorter, (record_visitor){keep_winner, self}, error))
        return false;
    sorter_free(self->sorter);
    self->sorter = NULL;
    return (!self->shape.is_grouped ||
            record_spool_sort(&self->winners, &self->sorting, (record_visitor){drop_place, self}, error)) &&
           sort_chunks(self, (chunk_source){record_spool_next, &self->winners}, self->shape.limit, error);
}

static bool write_start(const report_merge *self, tilesift_error *error) {
    buffer start = {0};
    row_form_append_start(&self->shape.form, &start);
    bool written = sink_write(self->out.rows, &start, error);
    buffer_free(&start);
    return written;
}

static bool copy_rows(report_merge *self, tilesift_error *error) {
    buffer rows = {0};
    bool copied = write_start(self, error);
    while (copied && self->next_part < self->list->count)
        copied = read_chunk(self, &rows, error) &&
                 report_output_check_size(&self->out, self->records, error) &&
                 sink_write(self->out.rows, &rows, error);
    buffer_free(&rows);
    return copied;
}

static bool write_rows(report_merge *self, tilesift_error *error) {
    if (!needs_sort(&self->shape))
        return copy_rows(self, error);
    if (!sort_records(self, error))
        return false;
    if (self->shape.is_grouped)
        return group_rows_write(self->sorter, &self->out, error);
    return report_output_check_size(&self->out, sorter_row_count(self->sorter), error) &&
           write_start(self, error) && sorter_write(self->sorter, self->out.rows, error);
}

bool merge_reports(part_list *parts, const char *output, const sort_plan *sorting, tilesift_error *error) {
    report_merge self = {.list = parts, .sorting = *sorting};
    sink_plan plan = {output, OUTPUT_REPLACE, sorting->threads, sorting->monitor};
    bool merged = partial_shape_read(&self.shape, parts->report, parts->parts->name, error) &&
                  partial_shape_check_output(&self.shape, output, error) &&
                  report_output_open(&self.out, &self.shape.form, &plan, error) && write_rows(&self, error) &&
                  report_output_finish(&self.out, error) && report_output_commit(&self.out, error);
    sorter_free(self.sorter);
    record_spool_free(&self.winners);
    buffer_free(&self.key);
    buffer_free(&self.spelling);
    report_output_close(&self.out);
    row_form_free(&self.shape.form);
    return merged;
}
