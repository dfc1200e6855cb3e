#include "engine/fields/joins.h"

#include "core/base/number.h"
#include "engine/columns/joined_record.h"
#include "engine/fields/field_checks.h"
#include "engine/lexicon/key_hash.h"

/* A spelling's value is its record's address, which is even, and this if the spelling has variants. */
enum { HAS_VARIANTS = 1, RECORDS_AT_ONCE = 2048, LEAD = 24 };

static const char *record_at(uint64_t value) {
    return (const char *)(uintptr_t)(value & ~(uint64_t)HAS_VARIANTS); // NOLINT(performance-no-int-to-ptr)
}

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
        for (join_part *part = list->parts; part < list->parts + WORD_SET_MAX_PARTS; part++) {
            arena_free(&part->records);
            text_set_free(&part->variants);
        }
        kept_fields_free(&self->fields[i]);
    }
    free(self->lists);
    free(self->fields);
}

typedef struct {
    LINE_ALIGNED buffer records;
    buffer starts; /* uint32_t: of each, in the order of the block */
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
    for (size_t i = 0; i < count; end += sizes[i++])
        starts[i] = (uint32_t)end;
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

/* Takes a row that writes its spelling otherwise than the first did. */
static bool keep_variant(const join_loader *self, join_part *part, const char *record, uint64_t hash,
                         uint64_t *value) {
    bool is_new = false;
    size_t offset = text_set_add_hashed(&part->variants, joined_record_cell(record, 0), hash, &is_new);
    if (!is_new)
        return offset > 0;
    *value |= HAS_VARIANTS;
    uint64_t copy = (uintptr_t)arena_copy(&part->records, joined_record_whole(record, self->field_count));
    memcpy(text_set_value(&part->variants, offset), &copy, sizeof copy);
    return copy != 0;
}

/* A row's value leads to the record that it is compared with, so each is fetched some rows ahead. */
static bool keep_some_records(const join_loader *self, const pipeline_job *job, const key_list *keys,
                              size_t first, size_t count) {
    join_part *part = &self->list->parts[job->part];
    const char *records = self->jobs[job->slot].records.data;
    const uint64_t *starts = BUFFER_ITEMS(uint64_t, &keys->values) + first;
    uint64_t *const *values = BUFFER_ITEMS(uint64_t *, &keys->found_values) + first;
    const bool *are_new = BUFFER_ITEMS(bool, &keys->answers) + first;
    text_set_key variants[RECORDS_AT_ONCE];
    size_t variant_count = 0;
    for (size_t i = 0; i < count + LEAD; i++) {
        if (i + LEAD < count)
            __builtin_prefetch(values[i + LEAD]);
        if (i < count) {
            if (are_new[i] &&
                (*values[i] = (uintptr_t)arena_copy(
                     &part->records, joined_record_whole(records + starts[i], self->field_count))) == 0)
                return false;
            __builtin_prefetch(record_at(*values[i]));
            __builtin_prefetch(record_at(*values[i]) + CELL_PADDING - 1);
        }
        if (i < LEAD)
            continue;
        text word = joined_record_cell(records + starts[i - LEAD], 0);
        text kept = joined_record_cell(record_at(*values[i - LEAD]), 0);
        variants[variant_count].end = i - LEAD;
        variant_count +=
            (size_t)((kept.size != word.size) | !tiles_equal(text_first(word, kept.size), kept.data));
    }
    for (text_set_key *at = variants; at < variants + variant_count; at++)
        text_set_prefetch_slot(&part->variants,
                               at->hash = text_set_hash(joined_record_cell(records + starts[at->end], 0)));
    for (const text_set_key *at = variants; at < variants + variant_count; at++)
        if (!keep_variant(self, part, records + starts[at->end], at->hash, values[at->end]))
            return false;
    return true;
}

static bool keep_records(void *context, const pipeline_job *job, key_list *keys, tilesift_error *error) {
    const join_loader *self = context;
    join_part *part = &self->list->parts[job->part];
    part->variants.value_size = sizeof(uint64_t);
    for (size_t first = keys->first[job->part], end = keys->first[job->part + 1]; first < end;
         first += RECORDS_AT_ONCE)
        if (!keep_some_records(self, job, keys, first, MIN(end - first, RECORDS_AT_ONCE)))
            return error_memory(error);
    self->list->spellings->parts[job->part].owner_bytes =
        part->records.taken + text_set_memory_used(&part->variants);
    return true;
}

bool joins_load(joins *self, const column_catalog *columns, const load_plan *plan, tilesift_error *error) {
    size_t slots = pipeline_slots(plan->threads);
    join_loader loader = {.fields = columns->fields + columns->kept->count,
                          .jobs = aligned_calloc(slots, sizeof *loader.jobs),
                          .spaces = aligned_calloc(plan->threads, sizeof *loader.spaces)};
    load_plan loading = {.scorer = plan->scorer,
                         .threads = plan->threads,
                         .monitor = plan->monitor,
                         .values = &(value_loader){&loader, take_batch, end_block, keep_records}};
    bool is_allocated = loader.jobs != NULL && loader.spaces != NULL;
    bool done = is_allocated || error_memory(error);
    for (size_t i = 0; done && i < self->count; loader.fields += self->fields[i++].count) {
        loader.list = &self->lists[i];
        loader.check = (field_check){plan->scorer, columns, i + 1, ~0U};
        loader.field_count = self->fields[i].count;
        list_reader *reader = &loader.list->reader;
        reader->plan.counts_lines = reader->layout.counts_entries;
        done = word_set_read(&loading, reader, &loader.list->spellings, error);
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

static const char *choose_record(const joined_list *self, uint64_t value, uint64_t hash, text word) {
    if (value & HAS_VARIANTS) {
        const text_set *variants = &self->parts[hash_part(hash, self->spellings->part_count)].variants;
        size_t offset = text_set_find(variants, word);
        if (offset > 0)
            memcpy(&value, text_set_value(variants, offset), sizeof value);
    }
    return record_at(value);
}

static void look_up(const joined_list *self, const entry_batch *batch, key_list *keys, const char **records) {
    static const uint32_t empty_record[MAX_KEPT_FIELDS + 2 + CELL_PADDING];
    const uint16_t *rows = batch->selected.rows;
    uint32_t listed[BATCH_ENTRIES];
    size_t count = 0;
    word_set_look_up(self->spellings, true, keys);
    for (size_t i = 0; i < keys->count; i++) {
        records[rows[i]] = (const char *)empty_record;
        listed[count] = (uint32_t)i;
        count += BUFFER_ITEMS(bool, &keys->answers)[i];
    }
    uint64_t *const *values = BUFFER_ITEMS(uint64_t *, &keys->found_values);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(values[listed[i]], 0, PREFETCH_TO_L2);
    for (size_t i = 0; i < count; i++) {
        size_t row = rows[listed[i]];
        records[row] =
            choose_record(self, *values[listed[i]], BUFFER_ITEMS(uint64_t, &keys->hashes)[listed[i]],
                          entry_batch_word(batch, row));
        __builtin_prefetch(records[row]);
    }
}

bool joins_look_up(const joins *self, entry_batch *batch, key_list *keys, tilesift_error *error) {
    key_list_clear(keys);
    if (!key_list_add(keys, batch, batch->keys, error))
        return false;
    for (size_t i = 0; i < self->count; i++)
        look_up(&self->lists[i], batch, keys, batch->joined[i]);
    return true;
}
