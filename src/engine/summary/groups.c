#include "engine/summary/groups.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "engine/sort/sort_keys.h"
#include "engine/summary/weights.h"
#include "engine/writers/column_text.h"

/* Packed, since it follows a value's text. */
typedef struct __attribute__((packed, may_alias)) {
    uint64_t entries;
    uint64_t ok;
    uint64_t score_sum;
    uint64_t key_start; /* in its table's sort_keys */
    uint32_t key_size;
    uint32_t best_score;
} group;

enum { MAX_GROUP_COLUMNS = 8, SMALL_NUMBERS = 1024, WRITE_SIZE = 1 << 20 };

typedef struct {
    /* Most columns of numbers need no table. A group's place is one more than its number, which puts
     * NUMBER_NONE at 0. */
    group small[SMALL_NUMBERS];
    column_values values;
    cells shown[MAX_GROUP_COLUMNS];
    buffer joined;
    buffer joined_ends;
    sort_key_space keys;
} group_worker;

struct grouping {
    const tilesift_scorer *scorer;
    const column *columns[MAX_GROUP_COLUMNS];
    sort_order order; /* its count is theirs too */
    bool has_small_numbers;
    LINE_ALIGNED tile_printer tiles;
    group_worker *workers;
    unsigned threads;
    group_table all;
};

void group_table_clear(group_table *self) {
    text_set_clear(&self->values);
    self->sort_keys.size = self->hashes.size = 0;
}

void group_table_free(group_table *self) {
    text_set_free(&self->values);
    buffer_free(&self->sort_keys);
    buffer_free(&self->hashes);
}

static bool group_table_check(const group_table *self, tilesift_error *error) {
    return !(self->values.members.failed || self->sort_keys.failed || self->hashes.failed) ||
           error_set(error, TILESIFT_NO_MEMORY,
                     "out of memory for the groups of --by; filter the list first, or choose a column with "
                     "fewer values");
}

static void give_key(group_table *table, group *added, text key) {
    added->key_start = table->sort_keys.size;
    added->key_size = (uint32_t)key.size;
    buffer_append_text(&table->sort_keys, key);
}

static text key_of(const group_table *table, const group *member) {
    return (text){table->sort_keys.data + member->key_start, member->key_size};
}

static void group_add(group *self, const group *more) {
    self->entries += more->entries;
    self->ok += more->ok;
    self->score_sum += more->score_sum;
    if (__builtin_expect(more->best_score > self->best_score, 0))
        self->best_score = more->best_score;
}

static inline void group_count(group *self, verdict result, uint64_t weight) {
    group_add(self, &(group){.entries = weight,
                             .ok = weight & -(uint64_t)verdict_is_ok(result),
                             .score_sum = weight * result.score,
                             .best_score = result.score});
}

static const char *const figure_names[] = {"entries", "ok", "mean_score", "best_score"};
enum { AT_ENTRIES, AT_OK, AT_MEAN, AT_BEST };

/* As in a report, a field that has the name of another heading gets a prefix. */
static bool needs_prefix(const grouping *self, const column *by) {
    bool is_taken = false;
    for (size_t i = 0; i < COUNT_OF(figure_names); i++)
        is_taken |= text_equals_ignore_case(text_of(by->name), figure_names[i]);
    for (size_t i = 0; i < self->order.count; i++)
        is_taken |= self->columns[i]->type != COLUMN_FIELD &&
                    text_equals_ignore_case(text_of(by->name), self->columns[i]->name);
    return is_taken && by->type == COLUMN_FIELD;
}

static bool choose_form(const grouping *self, row_form *form, tilesift_error *error) {
    buffer heading = {0};
    for (size_t i = 0; i < self->order.count; i++, heading.size = 0) {
        const column *by = self->columns[i];
        buffer_printf(&heading, "%s%s", needs_prefix(self, by) ? FIELD_PREFIX : "", by->name);
        row_form_add_column(form, buffer_string(&heading), by, self->scorer);
    }
    for (size_t i = 0; i < COUNT_OF(figure_names); i++)
        row_form_add(form, figure_names[i], i == AT_MEAN ? FIELD_REAL : FIELD_NUMBER);
    bool has_headings = buffer_check(&heading, error);
    buffer_free(&heading);
    return has_headings && row_form_complete_table(form, "groups", error);
}

static bool add_column(grouping *self, const column_catalog *columns, text name, tilesift_error *error) {
    const column *by = NULL;
    if (!catalog_choose(columns, name, "column", &by, error))
        return false;
    for (size_t i = 0; i < self->order.count; i++)
        if (self->columns[i] == by)
            return true;
    if (self->order.count == MAX_GROUP_COLUMNS)
        return error_argument(error, "--by: groups can have %d columns; name fewer", MAX_GROUP_COLUMNS);
    catalog_warn_if_shadowed(columns, by, "--by");
    const column *ordered = by->sorts_as != NULL ? by->sorts_as : by;
    self->columns[self->order.count] = by;
    self->order.columns[self->order.count++].column = ordered;
    self->order.needs |= by->needs | ordered->needs;
    return true;
}

/* A heading may have a comma of its own. */
static bool choose_columns(grouping *self, const column_catalog *columns, text names, tilesift_error *error) {
    bool are_all_known = true;
    for (text rest = names, name; text_next_item(&rest, ',', &name);)
        are_all_known &= catalog_find(columns, name) != NULL;
    if (!are_all_known && catalog_find(columns, text_trim(names)) != NULL)
        return add_column(self, columns, text_trim(names), error);
    for (text name; text_next_item(&names, ',', &name);)
        if (!add_column(self, columns, name, error))
            return false;
    return true;
}

bool grouping_new(const tilesift_scorer *scorer, const column_catalog *columns, const char *names,
                  unsigned threads, row_form *form, unsigned *needs, grouping **made, tilesift_error *error) {
    grouping *self = *made = aligned_calloc(1, sizeof *self);
    if (self == NULL || (self->workers = aligned_calloc(threads, sizeof *self->workers)) == NULL)
        return error_memory(error);
    self->scorer = self->order.scorer = scorer;
    self->threads = threads;
    self->all.values.value_size = sizeof(group);
    tile_printer_init(&self->tiles, scorer);
    if (!choose_columns(self, columns, text_of(names), error))
        return false;
    for (size_t i = 0; i < self->order.count && dialect_has_types(&form->dialect); i++)
        catalog_note_use(columns, self->columns[i], FIELD_IS_TYPED);
    self->has_small_numbers = self->order.count == 1 && self->columns[0]->type == COLUMN_NUMBER;
    *needs |= self->order.needs;
    return choose_form(self, form, error);
}

void grouping_free(grouping *self) {
    if (self == NULL)
        return;
    for (unsigned i = 0; i < self->threads; i++) {
        group_worker *worker = &self->workers[i];
        column_values_free(&worker->values);
        buffer_free(&worker->joined);
        buffer_free(&worker->joined_ends);
        sort_key_space_free(&worker->keys);
    }
    free(self->workers);
    group_table_free(&self->all);
    free(self);
}

/* A column's values as its rows will show them, before any quoting. Returns false if memory ran out. */
static bool show_column(const grouping *self, const column *by, row_window window, column_values *values,
                        cells *out) {
    static const char no_number[CELL_PADDING] = "";
    if (!column_print(by, &self->tiles, text_of(no_number), window, values, out))
        return false;
    for (size_t i = 0; by->type != COLUMN_NUMBER && i < window.count; i++) {
        if (values->is_plain[i])
            continue;
        values->scratch.size = 0;
        escape_controls(&values->scratch, cell_at(out, i), by->type == COLUMN_FIELD);
        cell_set(out, i,
                 (text){arena_copy(&values->storage, buffer_text(&values->scratch)), values->scratch.size});
        if (out->data[i] == NULL)
            return false;
    }
    return !values->scratch.failed;
}

/* Leaves each row's whole value in the first of worker->shown. Returns false if memory ran out. */
static bool show_values(const grouping *self, group_worker *worker, row_window window) {
    size_t count = self->order.count;
    for (size_t i = 0; i < count; i++) {
        worker->shown[i].has_separator = i + 1 < count;
        worker->shown[i].separator = CELL_END;
        if (!show_column(self, self->columns[i], window, &worker->values, &worker->shown[i]))
            return false;
    }
    if (count == 1)
        return true;
    worker->joined.size = worker->joined_ends.size = 0;
    cells_join(self->scorer->isa, worker->shown, count, window.count, &worker->joined, &worker->joined_ends);
    if (worker->joined.failed || worker->joined_ends.failed)
        return false;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &worker->joined_ends);
    for (size_t i = 0, start = 0; i < window.count; start = ends[i++])
        cell_set(worker->shown, i, (text){worker->joined.data + start, ends[i] - start});
    return true;
}

static bool is_small(uint64_t number) {
    return number + 1 < SMALL_NUMBERS;
}

/* Returns whether all were small. */
static inline bool count_small_numbers(group_worker *worker, const verdict *verdicts, const uint64_t *weights,
                                       size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t number = worker->values.numbers[i];
        if (!is_small(number))
            all = false;
        else if (weight_at(weights, i) > 0)
            group_count(&worker->small[number + 1], verdicts[i], weight_at(weights, i));
    }
    return all;
}

/* The groups that a batch is the first to have. */
typedef struct {
    size_t count;
    uint16_t places[BATCH_ENTRIES];
    size_t offsets[BATCH_ENTRIES];
} new_groups;

/* Returns false if memory ran out. */
static bool add_window(const grouping *self, group_worker *worker, row_window window, const uint64_t *weights,
                       group_table *block, new_groups *added) {
    column_values *values = &worker->values;
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(&window, spare);
    bool is_counted[WINDOW_ROWS] = {0};
    arena_reset(&values->storage);
    if (self->has_small_numbers) {
        if (!column_compute(self->columns[0], window, values, worker->shown))
            return false;
        /* Each call has its own copy of the loop. */
        if (weights != NULL ? count_small_numbers(worker, verdicts, weights, window.count)
                            : count_small_numbers(worker, verdicts, NULL, window.count))
            return true;
        for (size_t i = 0; i < window.count; i++)
            is_counted[i] = is_small(values->numbers[i]);
    }
    if (!show_values(self, worker, window))
        return false;
    for (size_t i = 0; i < window.count; i++) {
        uint64_t weight = weight_at(weights, i);
        if (weight == 0 || is_counted[i])
            continue;
        text value = cell_at(worker->shown, i);
        text_set_key found = {.hash = text_set_hash(value)};
        bool is_new = false;
        if ((found.end = text_set_add_hashed(&block->values, value, found.hash, &is_new)) == 0)
            return false;
        group_count(text_set_value(&block->values, found.end), verdicts[i], weight);
        if (is_new) {
            buffer_append(&block->hashes, &found, sizeof found);
            added->places[added->count] = (uint16_t)(window.rows + i - window.batch->selected.rows);
            added->offsets[added->count++] = found.end;
        }
    }
    return true;
}

bool grouping_add_batch(const grouping *self, unsigned worker, const entry_batch *batch,
                        const uint64_t *weights, group_table *block, tilesift_error *error) {
    group_worker *own = &self->workers[worker];
    new_groups added;
    added.count = 0;
    block->values.value_size = sizeof(group);
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS)
        if (!add_window(self, own, row_window_at(self->scorer, batch, first),
                        weights != NULL ? weights + first : NULL, block, &added))
            return error_memory(error);
    /* Where the values are few, most batches bring no new one, and need no keys. */
    sort_key_space_clear(&own->keys);
    if (added.count > 0 && !sort_keys_make(&self->order, batch, &own->keys))
        return error_memory(error);
    for (size_t i = 0; i < added.count; i++)
        give_key(block, text_set_value(&block->values, added.offsets[i]),
                 (text){own->keys.keys.data[added.places[i]], own->keys.keys.size[added.places[i]]});
    return group_table_check(block, error);
}

bool grouping_add_block(grouping *self, const group_table *block, tilesift_error *error) {
    const text_set_key *hashes = BUFFER_ITEMS(text_set_key, &block->hashes);
    for (size_t i = 0, count = block->values.count; i < count; i++) {
        text_set_prefetch(&self->all.values, hashes, i, count);
        bool is_new = false;
        size_t offset = text_set_add_hashed(&self->all.values, text_set_member(&block->values, hashes[i].end),
                                            hashes[i].hash, &is_new);
        if (offset == 0)
            break;
        const group *more = text_set_value(&block->values, hashes[i].end);
        group *total = text_set_value(&self->all.values, offset);
        group_add(total, more);
        if (is_new)
            give_key(&self->all, total, key_of(block, more));
    }
    return group_table_check(&self->all, error);
}

typedef struct {
    const report_output *out;
    buffer rows;
    buffer mean;
} group_writer;

static void append_row(group_writer *self, text values, const group *figures) {
    const row_form *form = self->out->form;
    size_t first = form->layout.count - COUNT_OF(figure_names);
    for (size_t place = 0; place + 1 < first; place++)
        row_form_append_text(form, place, cells_take(&values, FIELD_TEXT), &self->rows);
    row_form_append_text(form, first - 1, values, &self->rows);
    self->mean.size = 0;
    if (figures->ok > 0)
        buffer_append_ratio(&self->mean, figures->score_sum, figures->ok, 2);
    row_form_append_number(form, first + AT_ENTRIES, figures->entries, &self->rows);
    row_form_append_number(form, first + AT_OK, figures->ok, &self->rows);
    row_form_append_text(form, first + AT_MEAN, buffer_text(&self->mean), &self->rows);
    row_form_append_number(form, first + AT_BEST, figures->ok > 0 ? figures->best_score : NUMBER_NONE,
                           &self->rows);
    self->rows.failed |= self->mean.failed;
}

static void append_small_number(const grouping *self, uint64_t number, group_writer *writer) {
    group total = {0};
    for (unsigned i = 0; i < self->threads; i++)
        group_add(&total, &self->workers[i].small[number + 1]);
    char digits[NUMBER_MAX_DIGITS];
    if (total.entries > 0)
        append_row(writer, (text){digits, number == NUMBER_NONE ? 0 : number_print(number, digits)}, &total);
}

/* A record's `rows` are its value, which its group follows. */
static bool sort_groups(const group_table *table, record_sorter *sorter, tilesift_error *error) {
    for (size_t offset = 0; text_set_next(&table->values, &offset);) {
        text value = text_set_member(&table->values, offset);
        text key = key_of(table, text_set_value(&table->values, offset));
        record_sorter_add(sorter,
                          &(sort_record){key.data, value.data, (uint32_t)key.size, (uint32_t)value.size}, 1);
    }
    return record_sorter_sort(sorter, error);
}

bool grouping_write(const grouping *self, const report_output *out, tilesift_error *error) {
    enum { RECORD_LEAD = 32 };
    record_sorter sorter = {0};
    group_writer writer = {.out = out};
    row_form_append_start(out->form, &writer.rows);
    for (uint64_t number = 0; is_small(number); number++)
        append_small_number(self, number, &writer);
    bool written = sort_groups(&self->all, &sorter, error);
    for (size_t rank = 0, count = record_sorter_count(&sorter); written && rank < count; rank++) {
        if (rank + RECORD_LEAD < count) {
            __builtin_prefetch(record_sorter_at(&sorter, rank + RECORD_LEAD));
            const sort_record *soon = record_sorter_at(&sorter, rank + RECORD_LEAD / 2);
            __builtin_prefetch(soon->rows);
            __builtin_prefetch(soon->rows + soon->rows_size + sizeof(group));
        }
        text value = {record_sorter_at(&sorter, rank)->rows, record_sorter_at(&sorter, rank)->rows_size};
        append_row(&writer, value, (const group *)text_end(value));
        if (writer.rows.size >= WRITE_SIZE) {
            written = sink_write(out->rows, &writer.rows, error);
            writer.rows.size = 0;
        }
    }
    append_small_number(self, NUMBER_NONE, &writer);
    written = written && sink_write(out->rows, &writer.rows, error);
    buffer_free(&writer.rows);
    buffer_free(&writer.mean);
    record_sorter_free(&sorter);
    return written;
}
