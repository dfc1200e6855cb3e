#include "engine/summary/groups.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "engine/sort/record_chunk.h"
#include "engine/summary/weights.h"
#include "engine/writers/column_text.h"

/* Packed, since it follows a value's text. */
typedef struct __attribute__((packed, may_alias)) {
    group_figures figures;
    uint64_t key_start; /* in its table's sort_keys */
    uint32_t key_size;
} group;

enum { MAX_GROUP_COLUMNS = 8, SMALL_NUMBERS = 1024 };

typedef struct {
    /* Most columns of numbers need no table. A group's place is one more than its number, which puts
     * NUMBER_NONE at 0. */
    group_figures small[SMALL_NUMBERS];
    column_values values;
    cells shown[MAX_GROUP_COLUMNS];
    buffer joined;
    buffer joined_ends;
    block_rows sorting;
    size_t entry_count; /* of the block, if they are grouped */
    /* Grouping a block is wasted if few of its values come twice, so the next blocks skip it. */
    unsigned blocks_ungrouped;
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
    uint64_t added_count; /* of the groups of blocks that have joined it */
    atomic_bool has_full_table;
    bool is_sorting; /* it changes only in a pause */
    sorter *sorter;
};

void block_groups_clear(block_groups *self) {
    text_set_clear(&self->table.values);
    self->table.sort_keys.size = self->table.hashes.size = 0;
}

static void group_table_free(group_table *self) {
    text_set_free(&self->values);
    buffer_free(&self->sort_keys);
    buffer_free(&self->hashes);
}

void block_groups_free(block_groups *self) {
    group_table_free(&self->table);
}

static bool group_table_check(const group_table *self, tilesift_error *error) {
    return !(self->values.members.failed || self->sort_keys.failed || self->hashes.failed) ||
           error_memory(error);
}

static void give_key(group_table *table, group *added, text key) {
    added->key_start = table->sort_keys.size;
    added->key_size = (uint32_t)key.size;
    buffer_append_text(&table->sort_keys, key);
}

static text key_of(const group_table *table, const group *member) {
    return (text){table->sort_keys.data + member->key_start, member->key_size};
}

/* As in a report, a field that has the name of another heading gets a prefix. */
static bool needs_prefix(const grouping *self, const column *by) {
    bool is_taken = false;
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        is_taken |= text_equals_ignore_case(text_of(by->name), group_figure_names[i]);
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
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        row_form_add(form, group_figure_names[i], i == AT_MEAN ? FIELD_REAL : FIELD_NUMBER);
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
        block_rows_free(&worker->sorting);
    }
    free(self->workers);
    group_table_free(&self->all);
    sorter_free(self->sorter);
    free(self);
}

bool grouping_start(grouping *self, const sort_plan *plan, tilesift_error *error) {
    sort_plan own = *plan;
    own.limit = SIZE_MAX;
    return (self->sorter = sorter_new(&own)) != NULL || error_memory(error);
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
            group_figures_add(&worker->small[number + 1],
                              group_figures_of(verdicts[i], weight_at(weights, i)));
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
        group_figures_add(text_set_value(&block->values, found.end), group_figures_of(verdicts[i], weight));
        worker->entry_count++;
        if (is_new) {
            buffer_append(&block->hashes, &found, sizeof found);
            added->places[added->count] = (uint16_t)(window.rows + i - window.batch->selected.rows);
            added->offsets[added->count++] = found.end;
        }
    }
    return true;
}

static bool group_batch(const grouping *self, group_worker *worker, const entry_batch *batch,
                        const uint64_t *weights, group_table *block, tilesift_error *error) {
    sort_key_space *space = &worker->sorting.key_space;
    new_groups added;
    added.count = 0;
    block->values.value_size = sizeof(group);
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS)
        if (!add_window(self, worker, row_window_at(self->scorer, batch, first),
                        weights != NULL ? weights + first : NULL, block, &added))
            return error_memory(error);
    /* Where the values are few, most batches bring no new one, and need no keys. */
    sort_key_space_clear(space);
    if (added.count > 0 && !sort_keys_make(&self->order, batch, space))
        return error_memory(error);
    for (size_t i = 0; i < added.count; i++)
        give_key(block, text_set_value(&block->values, added.offsets[i]),
                 (text){space->keys.data[added.places[i]], space->keys.size[added.places[i]]});
    return group_table_check(block, error);
}

/* Makes a record of each entry. Returns false if memory ran out. */
static bool list_batch(const grouping *self, group_worker *worker, const entry_batch *batch,
                       const uint64_t *weights) {
    block_rows *rows = &worker->sorting;
    const batch_keys *keys = &rows->key_space.keys;
    if (!sort_keys_make(&self->order, batch, &rows->key_space))
        return false;
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->scorer, batch, first);
        arena_reset(&worker->values.storage);
        if (!show_values(self, worker, window))
            return false;
        size_t room = window.count * GROUP_RECORD_OVERHEAD;
        for (size_t i = 0; i < window.count; i++)
            room += worker->shown->size[i];
        char *to = arena_take(&rows->storage, room);
        if (to == NULL)
            return false;
        sort_record records[WINDOW_ROWS];
        size_t count = 0;
        for (size_t i = 0; i < window.count; i++) {
            uint64_t weight = weight_at(weights, first + i);
            char *start = to;
            to = group_record_write(group_figures_of(batch->verdicts[window.rows[i]], weight),
                                    cell_at(worker->shown, i), to);
            records[count] =
                (sort_record){keys->data[first + i], start, keys->size[first + i], (uint32_t)(to - start)};
            count += weight > 0;
        }
        block_rows_add_records(rows, records, count);
    }
    return true;
}

bool grouping_add_batch(const grouping *self, unsigned worker, const entry_batch *batch,
                        const uint64_t *weights, block_groups *block, tilesift_error *error) {
    group_worker *own = &self->workers[worker];
    return own->blocks_ungrouped > 0 ? list_batch(self, own, batch, weights) || error_memory(error)
                                     : group_batch(self, own, batch, weights, &block->table, error);
}

bool grouping_append_entries(const grouping *self, unsigned worker, const entry_batch *batch,
                             const uint64_t *weights, buffer *out, buffer *ends, tilesift_error *error) {
    group_worker *own = &self->workers[worker];
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->scorer, batch, first);
        arena_reset(&own->values.storage);
        if (!show_values(self, own, window))
            return error_memory(error);
        for (size_t i = 0; i < window.count; i++) {
            group_record_append(
                out, group_figures_of(batch->verdicts[window.rows[i]], weight_at(weights, first + i)),
                cell_at(own->shown, i));
            buffer_append(ends, &(uint32_t){(uint32_t)out->size}, sizeof(uint32_t));
        }
    }
    return buffer_check(out, error) && buffer_check(ends, error);
}

const sort_order *grouping_order(const grouping *self) {
    return &self->order;
}

bool grouping_end_block(const grouping *self, const pipeline_job *job, block_groups *block,
                        tilesift_error *error) {
    enum { BLOCKS_BETWEEN_TRIALS = 31 };
    group_worker *worker = &self->workers[job->worker];
    const text_set *values = &block->table.values;
    size_t entry_count = worker->entry_count;
    worker->entry_count = 0;
    if (!self->is_sorting)
        return true;
    if (worker->blocks_ungrouped > 0)
        worker->blocks_ungrouped--;
    else if (4 * values->count > 3 * entry_count)
        worker->blocks_ungrouped = BLOCKS_BETWEEN_TRIALS;
    for (size_t offset = 0; text_set_next(values, &offset);) {
        const group *member = text_set_value(values, offset);
        text value = text_set_member(values, offset);
        char *start = arena_take(&worker->sorting.storage, value.size + GROUP_RECORD_OVERHEAD);
        if (start == NULL)
            return error_memory(error);
        uint32_t size = (uint32_t)(group_record_write(member->figures, value, start) - start);
        block_rows_add_records(
            &worker->sorting,
            &(sort_record){key_of(&block->table, member).data, start, member->key_size, size}, 1);
    }
    return sorter_sort_block(self->sorter, job->sequence, &worker->sorting, &block->sorted, error);
}

/* The table shares the memory with the sort that it is poured into. */
static bool has_outgrown_its_use(const grouping *self) {
    enum { CACHED_GROUPS = 1 << 16 };
    size_t count = self->all.values.count;
    return text_set_memory_used(&self->all.values) + self->all.sort_keys.size >
               self->sorter->plan.memory / 4 ||
           (count > CACHED_GROUPS && self->added_count - count < count / 16);
}

bool grouping_add_block(grouping *self, const block_groups *groups, tilesift_error *error) {
    if (self->is_sorting)
        return sorter_collect(self->sorter, &groups->sorted, error);
    const group_table *block = &groups->table;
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
        group_figures_add(&total->figures, more->figures);
        if (is_new)
            give_key(&self->all, total, key_of(block, more));
    }
    self->added_count += block->values.count;
    if (has_outgrown_its_use(self))
        atomic_store(&self->has_full_table, true);
    return group_table_check(&self->all, error);
}

bool grouping_wants_pause(const grouping *self) {
    return atomic_load(&self->has_full_table) || atomic_load(&self->sorter->wants_pause);
}

typedef struct {
    grouping *groups;
    size_t offset; /* in the table */
    buffer record;
} pouring;

static void pour_group(pouring *self, text key, group_figures figures, text value, buffer *chunk) {
    self->record.size = 0;
    group_record_append(&self->record, figures, value);
    record_chunk_append(chunk, key, buffer_text(&self->record));
    chunk->failed |= self->record.failed;
}

static bool pour_table(void *context, buffer *chunk, tilesift_error *error) {
    pouring *self = context;
    const group_table *table = &self->groups->all;
    for (chunk->size = 0; chunk->size < RECORD_CHUNK_SIZE && self->offset <= table->values.members.size &&
                          text_set_next(&table->values, &self->offset);) {
        const group *member = text_set_value(&table->values, self->offset);
        pour_group(self, key_of(table, member), member->figures,
                   text_set_member(&table->values, self->offset), chunk);
    }
    return buffer_check(chunk, error);
}

static bool pour_small_numbers(void *context, buffer *chunk, tilesift_error *error) {
    pouring *self = context;
    for (chunk->size = 0; self->offset < SMALL_NUMBERS; self->offset++) {
        uint64_t number = (uint64_t)self->offset - 1;
        group_figures total = {0};
        for (unsigned i = 0; i < self->groups->threads; i++)
            group_figures_add(&total, self->groups->workers[i].small[self->offset]);
        char digits[NUMBER_MAX_DIGITS] = "";
        char key[MAX_NUMBER_KEY];
        if (total.entries > 0)
            pour_group(self, (text){key, sort_key_of_number(number, key)}, total,
                       (text){digits, number == NUMBER_NONE ? 0 : number_print(number, digits)}, chunk);
    }
    return buffer_check(chunk, error);
}

static bool pour(grouping *self, bool (*next)(void *context, buffer *chunk, tilesift_error *error),
                 tilesift_error *error) {
    pouring source = {.groups = self};
    bool done = sorter_add_chunks(self->sorter, (chunk_source){next, &source}, error);
    buffer_free(&source.record);
    return done;
}

static bool start_sorting(grouping *self, tilesift_error *error) {
    bool done = self->all.values.count == 0 || pour(self, pour_table, error);
    group_table_free(&self->all);
    atomic_store(&self->has_full_table, false);
    self->is_sorting = true;
    return done;
}

bool grouping_make_room(grouping *self, tilesift_error *error) {
    return (!atomic_load(&self->has_full_table) || start_sorting(self, error)) &&
           sorter_make_room(self->sorter, error);
}

static bool end_input(grouping *self, tilesift_error *error) {
    return start_sorting(self, error) && (!self->has_small_numbers || pour(self, pour_small_numbers, error));
}

bool grouping_write(grouping *self, const report_output *out, tilesift_error *error) {
    return end_input(self, error) && group_rows_write(self->sorter, out, error);
}

bool grouping_visit(grouping *self, record_visitor visitor, tilesift_error *error) {
    return end_input(self, error) && sorter_visit(self->sorter, visitor, error);
}
