#include "engine/fields/joins.h"

#include "core/base/number.h"
#include "engine/columns/joined_record.h"
#include "engine/fields/field_checks.h"
#include "engine/lexicon/key_hash.h"

enum { RECORDS_AT_ONCE = 2048, LEAD = 24 };

static const uint32_t no_cells[MAX_KEPT_FIELDS + 2 + CELL_PADDING];
const char *const empty_joined_record = (const char *)no_cells;

static bool open_list(joined_list *self, const char *const *path, const load_plan *plan, kept_fields *fields,
                      tilesift_error *error) {
    *fields = (kept_fields){.typed = "all", .monitor = plan->monitor, .is_joined = true, .path = *path};
    self->settings = *plan->settings;
    self->settings.kept = fields;
    reader_plan reading = {.input = {path, 1, CHUNK_USUAL_SIZE, plan->monitor, plan->threads - 1, 0},
                           .settings = &self->settings,
                           .counts_lines = true};
    if (!list_reader_open(&self->reader, &reading, error) || !list_reader_peek(&self->reader, error))
        return false;
    /* A fault at its start is told when it is loaded. */
    return fields->count > 0 || self->reader.peeked.fault.status != TILESIFT_OK ||
           error_input(error, input_name(*path), 0,
                       "the list has no fields beside its words, so --join would add nothing; check "
                       "--list-format, or use --lexicon to keep the entries that it has");
}

bool joins_open(joins *self, const char *const *paths, const load_plan *plan, kept_fields *input,
                tilesift_error *error) {
    size_t count = strings_count(paths);
    if (count == 0)
        return true;
    self->lists = aligned_calloc(count, sizeof *self->lists);
    self->fields = calloc(count, sizeof *self->fields);
    if (self->lists == NULL || self->fields == NULL)
        return error_memory(error);
    for (size_t list = 0; list < count; list++) {
        self->count++;
        if (!open_list(&self->lists[list], &paths[list], plan, &self->fields[list], error))
            return false;
        for (size_t i = 0; i < self->fields[list].count; i++) {
            text heading = text_of(self->fields[list].items[i].heading);
            buffer_append(&input->joined, &heading, sizeof heading);
        }
    }
    return buffer_check(&input->joined, error);
}

void joins_free(joins *self) {
    for (size_t i = 0; i < self->count; i++) {
        joined_list *list = &self->lists[i];
        list_reader_close(&list->reader);
        word_set_free(list->spellings);
        spool_free(&list->overflow);
        for (size_t part = 0; part < WORD_SET_MAX_PARTS; part++)
            join_rows_free(&list->parts[part]);
        kept_fields_free(&self->fields[i]);
    }
    free(self->lists);
    free(self->fields);
}

typedef struct {
    LINE_ALIGNED buffer records;
    buffer starts;           /* uint32_t: of each, in the order of the block */
    uint32_t longest_record; /* of all the slot's blocks */
    row_fault fault;
} join_job;

typedef struct {
    joined_list *list;
    field_check check;
    const column *fields;
    size_t field_count;
    join_job *jobs;
    field_space *spaces;
} join_loader;

/* The records are measured first, so that copying needs no checks. Unused fields have no spans. */
static bool append_records(const entry_batch *batch, const text_spans *const *cells, size_t cell_count,
                           join_job *job) {
    const uint16_t *rows = batch->selected.rows;
    size_t count = batch->selected.count;
    uint32_t head_size = (uint32_t)((cell_count + 1) * sizeof head_size);
    uint32_t sizes[BATCH_ENTRIES];
    for (size_t i = 0; i < count; i++)
        sizes[i] = head_size;
    for (const text_spans *const *spans = cells; spans < cells + cell_count; spans++)
        for (size_t i = 0; *spans != NULL && i < count; i++)
            sizes[i] += ((*spans)->end[rows[i]] - (*spans)->start[rows[i]]) & ~SPAN_CLEANED;
    if (!buffer_reserve(&job->starts, count * sizeof(uint32_t)))
        return false;
    uint32_t *starts = (uint32_t *)(void *)buffer_end(&job->starts);
    size_t end = job->records.size;
    uint32_t longest = job->longest_record;
    for (size_t i = 0; i < count; end += sizes[i++]) {
        starts[i] = (uint32_t)end;
        longest = MAX(longest, sizes[i]);
    }
    job->longest_record = longest;
    if (end > UINT32_MAX || !buffer_reserve(&job->records, end - job->records.size))
        return false;
    char *records = job->records.data;
    for (size_t i = 0; i < count; i++) {
        char *record = records + starts[i];
        uint32_t size = head_size;
        memcpy(record, &size, sizeof size);
        for (size_t place = 0; place < cell_count; place++) {
            uint32_t flag = 0;
            if (cells[place] != NULL) {
                text cell = entry_batch_text(batch, cells[place], rows[i]);
                flag = span_is_cleaned(cells[place], rows[i]) ? RECORD_NOT_PLAIN : 0;
                size = (uint32_t)(tiles_copy(record + size, cell) - record);
            }
            memcpy(record + (place + 1) * sizeof size, &(uint32_t){size | flag}, sizeof size);
        }
    }
    job->starts.size += count * sizeof(uint32_t);
    job->records.size = end;
    return true;
}

static bool take_batch(void *context, const pipeline_job *job, record_splitter *splitter,
                       tilesift_error *error) {
    const join_loader *self = context;
    join_job *data = &self->jobs[job->slot];
    entry_batch *batch = splitter->batch;
    if (!splitter_take_kept_fields(splitter, splitter->block, splitter->settings, batch, error) ||
        !fields_check(self->check, batch, &self->spaces[job->worker], &data->fault, error))
        return false;
    const text_spans *cells[1 + MAX_KEPT_FIELDS] = {&batch->words};
    size_t cell_count = 1 + self->field_count;
    for (size_t i = 0; i < self->field_count; i++)
        cells[1 + i] = self->fields[i].field.uses != 0 ? &batch->fields[batch->field_slots[i]] : NULL;
    return append_records(batch, cells, cell_count, data) || error_memory(error);
}

static bool end_block(void *context, const pipeline_job *job, list_block *block, key_list *keys,
                      tilesift_error *error) {
    join_job *data = &((join_loader *)context)->jobs[job->slot];
    row_fault_pass_on(&data->fault, block);
    if (!buffer_reserve(&keys->values, keys->count * sizeof(uint64_t)))
        return error_memory(error);
    for (size_t i = 0; i < keys->count; i++)
        BUFFER_ITEMS(uint64_t, &keys->values)
    [key_list_place(keys, i)] = BUFFER_ITEMS(uint32_t, &data->starts)[i];
    /* The records stay where they are until the slot's next block. */
    data->records.size = data->starts.size = 0;
    return true;
}

/* A row's value leads to the record that it is compared with, so each is fetched some rows ahead. */
static bool keep_some_records(const join_loader *self, const pipeline_job *job, const key_list *keys,
                              size_t first, size_t count) {
    join_rows *part = &self->list->parts[job->part];
    const char *records = self->jobs[job->slot].records.data;
    const uint64_t *starts = BUFFER_ITEMS(uint64_t, &keys->values) + first;
    uint64_t *const *values = BUFFER_ITEMS(uint64_t *, &keys->found_values) + first;
    const bool *are_new = BUFFER_ITEMS(bool, &keys->answers) + first;
    uint32_t variants[RECORDS_AT_ONCE];
    size_t variant_count = 0;
    for (size_t i = 0; i < count + LEAD; i++) {
        if (i + LEAD < count)
            __builtin_prefetch(values[i + LEAD]);
        if (i < count) {
            if (are_new[i] && (*values[i] = (uintptr_t)arena_copy(
                                   &part->records, joined_record_whole(records + starts[i]))) == 0)
                return false;
            __builtin_prefetch(join_rows_first(*values[i]));
            __builtin_prefetch(join_rows_first(*values[i]) + CELL_PADDING - 1);
        }
        if (i < LEAD)
            continue;
        text word = joined_record_cell(records + starts[i - LEAD], 0);
        text kept = joined_record_cell(join_rows_first(*values[i - LEAD]), 0);
        variants[variant_count] = (uint32_t)(i - LEAD);
        variant_count +=
            (size_t)((kept.size != word.size) | !tiles_equal(text_first(word, kept.size), kept.data));
    }
    for (const uint32_t *i = variants; i < variants + variant_count; i++)
        text_set_prefetch_slot(&part->variants, text_set_hash(joined_record_cell(records + starts[*i], 0)));
    for (const uint32_t *i = variants; i < variants + variant_count; i++)
        if (!join_rows_keep(part, BUFFER_ITEMS(tile_key, &keys->keys) + first + *i, records + starts[*i],
                            values[*i]))
            return false;
    return true;
}

static bool keep_records(void *context, const pipeline_job *job, word_set *set, key_list *keys,
                         tilesift_error *error) {
    const join_loader *self = context;
    for (size_t first = keys->first[job->part], end = keys->first[job->part + 1]; first < end;
         first += RECORDS_AT_ONCE)
        if (!keep_some_records(self, job, keys, first, MIN(end - first, RECORDS_AT_ONCE)))
            return error_memory(error);
    set->parts[job->part].owner_bytes = join_rows_memory_used(&self->list->parts[job->part]);
    return true;
}

static text first_record_of(const uint64_t *value) {
    return joined_record_whole(join_rows_first(*value));
}

static bool pour_records(void *context, const word_set *set, spool *out, tilesift_error *error) {
    joined_list *list = ((join_loader *)context)->list;
    bool done = word_set_pour(set, first_record_of, out, error);
    for (join_rows *part = list->parts; part < list->parts + WORD_SET_MAX_PARTS; part++) {
        for (text rest = buffer_text(&part->variant_entries); done && rest.size > 0;) {
            const char *end = rest.data;
            while (end < text_end(rest) && end - rest.data < SPOOL_CHUNK_SIZE)
                end = key_entry_read(end, &(key_entry){0});
            done = spool_add_chunk(out, text_between(rest.data, end), error);
            rest = text_between(end, text_end(rest));
        }
        join_rows_free(part);
    }
    return done;
}

static text record_of_key(void *context, const pipeline_job *job, const key_list *keys, size_t i) {
    return joined_record_whole(((join_loader *)context)->jobs[job->slot].records.data +
                               BUFFER_ITEMS(uint64_t, &keys->values)[i]);
}

bool joins_load(joins *self, const column_catalog *columns, load_plan *plan, tilesift_error *error) {
    size_t slots = pipeline_slots(plan->threads);
    join_loader loader = {.fields = columns->fields + columns->kept->count,
                          .jobs = aligned_calloc(slots, sizeof *loader.jobs),
                          .spaces = aligned_calloc(plan->threads, sizeof *loader.spaces)};
    load_plan loading = {
        .scorer = plan->scorer,
        .threads = plan->threads,
        .monitor = plan->monitor,
        .saves_memory = plan->saves_memory,
        .values = &(value_loader){&loader, take_batch, end_block, keep_records, pour_records, record_of_key}};
    bool is_allocated = loader.jobs != NULL && loader.spaces != NULL;
    bool done = is_allocated || error_memory(error);
    for (size_t i = 0; done && i < self->count; loader.fields += self->fields[i++].count) {
        loader.list = &self->lists[i];
        loader.check = (field_check){plan->scorer, columns, i + 1, ~0U};
        loader.field_count = self->fields[i].count;
        list_reader *reader = &loader.list->reader;
        reader->plan.counts_lines = reader->layout.counts_entries;
        loading.memory = plan->memory;
        loading.overflow = &loader.list->overflow;
        done = word_set_read(&loading, reader, &loader.list->spellings, error);
        load_plan_take_memory(plan, loader.list->spellings);
        for (join_job *job = loader.jobs; job < loader.jobs + slots; job++->longest_record = 0)
            loader.list->longest_record = MAX(loader.list->longest_record, job->longest_record);
        list_reader_close(reader);
        *reader = (list_reader){0};
    }
    for (size_t slot = 0; is_allocated && slot < slots; slot++) {
        buffer_free(&loader.jobs[slot].records);
        buffer_free(&loader.jobs[slot].starts);
    }
    for (unsigned i = 0; is_allocated && i < plan->threads; i++)
        column_values_free(&loader.spaces[i].values);
    free(loader.jobs);
    free(loader.spaces);
    return done;
}

static void look_up(const joined_list *self, const entry_batch *batch, key_list *keys, const char **records) {
    const uint16_t *rows = batch->selected.rows;
    uint32_t listed[BATCH_ENTRIES];
    size_t count = 0;
    word_set_look_up(self->spellings, true, keys);
    for (size_t i = 0; i < keys->count; i++) {
        records[rows[i]] = empty_joined_record;
        listed[count] = (uint32_t)i;
        count += BUFFER_ITEMS(bool, &keys->answers)[i];
    }
    uint64_t *const *values = BUFFER_ITEMS(uint64_t *, &keys->found_values);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(values[listed[i]], 0, PREFETCH_TO_L2);
    for (size_t i = 0; i < count; i++) {
        size_t row = rows[listed[i]];
        size_t part =
            hash_part(BUFFER_ITEMS(uint64_t, &keys->hashes)[listed[i]], self->spellings->part_count);
        uint64_t value = *values[listed[i]];
        records[row] = value & HAS_VARIANTS ? join_rows_choose(&self->parts[part], value,
                                                               entry_batch_word(batch, row), &keys->scratch)
                                            : join_rows_first(value);
        __builtin_prefetch(records[row]);
    }
}

bool joins_look_up(const joins *self, entry_batch *batch, key_list *keys, tilesift_error *error) {
    key_list_clear(keys);
    if (!key_list_add(keys, batch, batch->keys, error))
        return false;
    for (size_t i = 0; i < self->count; i++)
        if (self->lists[i].spellings != NULL)
            look_up(&self->lists[i], batch, keys, batch->joined[i]);
    return buffer_check(&keys->scratch, error);
}
