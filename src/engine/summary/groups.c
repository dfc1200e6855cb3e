#include "engine/summary/groups.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "engine/sort/sort_keys.h"
#include "engine/summary/weights.h"
#include "engine/writers/tile_cells.h"

/* Packed, since it follows a value's text. */
typedef struct __attribute__((packed, may_alias)) {
    uint64_t entries;
    uint64_t ok;
    uint64_t score_sum;
    uint64_t key_start; /* in its table's sort_keys */
    uint32_t key_size;
    uint32_t best_score;
} group;

enum { SMALL_NUMBERS = 1024, WRITE_SIZE = 1 << 20 };

typedef struct {
    /* Most columns of numbers need no table. A group's place is one more than its number, which puts
     * NUMBER_NONE at 0. */
    group small[SMALL_NUMBERS];
    column_values values;
    cells shown;
    cells keys;
} group_worker;

struct grouping {
    const tilesift_scorer *scorer;
    const column *column;
    sort_column order;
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

/* As in a report, a field that has the name of another heading gets a prefix. */
static const char *prefix_for(const column *by) {
    return by->type == COLUMN_FIELD && text_is_among(text_of(by->name), "entries|ok|mean_score|best_score")
               ? FIELD_PREFIX
               : "";
}

bool grouping_new(const tilesift_scorer *scorer, const column_catalog *columns, const char *name,
                  unsigned threads, unsigned *needs, grouping **made, tilesift_error *error) {
    const column *by = NULL;
    if (strchr(name, ',') != NULL && catalog_find(columns, text_trim(text_of(name))) == NULL)
        return error_argument(error, "--by: '%s' is no good; give one column, such as --by length", name);
    if (!catalog_choose(columns, text_trim(text_of(name)), "column", &by, error))
        return false;
    grouping *self = *made = aligned_calloc(1, sizeof *self);
    if (self == NULL || (self->workers = aligned_calloc(threads, sizeof *self->workers)) == NULL)
        return error_memory(error);
    self->scorer = scorer;
    self->column = by;
    self->order.column = by->sorts_as != NULL ? by->sorts_as : by;
    self->threads = threads;
    self->all.values.value_size = sizeof(group);
    *needs |= by->needs | self->order.column->needs;
    tile_printer_init(&self->tiles, scorer);
    catalog_warn_if_shadowed(columns, by, "--by");
    return true;
}

void grouping_free(grouping *self) {
    if (self == NULL)
        return;
    for (unsigned i = 0; i < self->threads; i++)
        column_values_free(&self->workers[i].values);
    free(self->workers);
    group_table_free(&self->all);
    free(self);
}

/* The value as its row will show it, before any quoting. It may last only until the next call. */
static text value_at(column_type type, column_values *values, size_t i) {
    if (type == COLUMN_NUMBER && values->numbers[i] == NUMBER_HUGE)
        return values->huge_digits[i];
    if (type != COLUMN_NUMBER && values->is_plain[i])
        return cell_at(values->text, i);
    values->scratch.size = 0;
    if (type == COLUMN_NUMBER)
        buffer_append_number(&values->scratch, values->numbers[i]);
    else
        escape_controls(&values->scratch, cell_at(values->text, i), type == COLUMN_FIELD);
    return buffer_text(&values->scratch);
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

/* Returns false if memory ran out. */
static bool add_window(const grouping *self, group_worker *worker, row_window window, const uint64_t *weights,
                       group_table *block) {
    column_type type = self->column->type;
    column_values *values = &worker->values;
    arena_reset(&values->storage);
    if (!column_compute(self->column, window, values, &worker->shown) ||
        (type == COLUMN_TILES && !tile_printer_print(&self->tiles, self->scorer->isa, values, window.count)))
        return false;
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(&window, spare);
    /* Each call has its own copy of the loop. */
    if (type == COLUMN_NUMBER &&
        (weights != NULL ? count_small_numbers(worker, verdicts, weights, window.count)
                         : count_small_numbers(worker, verdicts, NULL, window.count)))
        return true;
    struct {
        size_t place;
        size_t offset;
    } added[WINDOW_ROWS];
    size_t added_count = 0;
    for (size_t i = 0; i < window.count; i++) {
        uint64_t weight = weight_at(weights, i);
        if (weight == 0 || (type == COLUMN_NUMBER && is_small(values->numbers[i])))
            continue;
        text value = value_at(type, values, i);
        text_set_key found = {.hash = text_set_hash(value)};
        bool is_new = false;
        if ((found.end = text_set_add_hashed(&block->values, value, found.hash, &is_new)) == 0)
            return false;
        group_count(text_set_value(&block->values, found.end), verdicts[i], weight);
        if (is_new) {
            buffer_append(&block->hashes, &found, sizeof found);
            added[added_count].place = i;
            added[added_count++].offset = found.end;
        }
    }
    /* Where the values are few, most windows bring no new one, and need no keys. */
    if (values->scratch.failed ||
        (added_count > 0 && !sort_column_encode(&self->order, window, values, &worker->keys)))
        return false;
    for (size_t i = 0; i < added_count; i++)
        give_key(block, text_set_value(&block->values, added[i].offset),
                 cell_at(&worker->keys, added[i].place));
    return true;
}

bool grouping_add_batch(const grouping *self, unsigned worker, const entry_batch *batch,
                        const uint64_t *weights, group_table *block, tilesift_error *error) {
    block->values.value_size = sizeof(group);
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS)
        if (!add_window(self, &self->workers[worker], row_window_at(self->scorer, batch, first),
                        weights != NULL ? weights + first : NULL, block))
            return error_memory(error);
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

static void append_row(column_type type, text value, const group *figures, buffer *out) {
    (type == COLUMN_FIELD ? escape_csv_field : escape_csv)(out, value, CSV_STANDARD);
    buffer_append_byte(out, ',');
    buffer_append_number(out, figures->entries);
    buffer_append_byte(out, ',');
    buffer_append_number(out, figures->ok);
    buffer_append_byte(out, ',');
    if (figures->ok > 0)
        buffer_append_ratio(out, figures->score_sum, figures->ok, 2);
    buffer_append_byte(out, ',');
    if (figures->ok > 0)
        buffer_append_number(out, figures->best_score);
    buffer_append_byte(out, '\n');
}

static void append_small_number(const grouping *self, uint64_t number, buffer *out) {
    group total = {0};
    for (unsigned i = 0; i < self->threads; i++)
        group_add(&total, &self->workers[i].small[number + 1]);
    char digits[NUMBER_MAX_DIGITS];
    if (total.entries > 0)
        append_row(COLUMN_NUMBER, (text){digits, number == NUMBER_NONE ? 0 : number_print(number, digits)},
                   &total, out);
}

static void append_header(const column *by, buffer *out) {
    buffer_append_string(out, prefix_for(by));
    escape_csv_field(out, text_of(by->name), CSV_STANDARD);
    buffer_append_string(out, ",entries,ok,mean_score,best_score\n");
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

bool grouping_write(const grouping *self, sink *out, tilesift_error *error) {
    enum { RECORD_LEAD = 32 };
    record_sorter sorter = {0};
    buffer rows = {0};
    append_header(self->column, &rows);
    for (uint64_t number = 0; is_small(number); number++)
        append_small_number(self, number, &rows);
    bool written = sort_groups(&self->all, &sorter, error);
    for (size_t rank = 0, count = record_sorter_count(&sorter); written && rank < count; rank++) {
        if (rank + RECORD_LEAD < count) {
            __builtin_prefetch(record_sorter_at(&sorter, rank + RECORD_LEAD));
            const sort_record *soon = record_sorter_at(&sorter, rank + RECORD_LEAD / 2);
            __builtin_prefetch(soon->rows);
            __builtin_prefetch(soon->rows + soon->rows_size + sizeof(group));
        }
        text value = {record_sorter_at(&sorter, rank)->rows, record_sorter_at(&sorter, rank)->rows_size};
        append_row(self->column->type, value, (const group *)text_end(value), &rows);
        if (rows.size >= WRITE_SIZE) {
            written = sink_write(out, &rows, error);
            rows.size = 0;
        }
    }
    append_small_number(self, NUMBER_NONE, &rows);
    written = written && sink_write(out, &rows, error);
    buffer_free(&rows);
    record_sorter_free(&sorter);
    return written;
}
