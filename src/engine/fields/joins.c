#include "engine/fields/joins.h"

#include "core/base/number.h"
#include "engine/columns/joined_record.h"
#include "engine/fields/field_checks.h"
#include "engine/lexicon/key_hash.h"

/* A spelling's value is its record's address, which is even, and this if the spelling has variants. */
enum { HAS_VARIANTS = 1 };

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

static inline void append_cell(const entry_batch *batch, const text_spans *spans, size_t row, size_t start,
                               size_t place, buffer *records) {
    uint32_t flag = 0;
    if (spans != NULL) {
        buffer_append_padded(records, entry_batch_text(batch, spans, row), CELL_PADDING);
        flag = span_is_cleaned(spans, row) ? RECORD_NOT_PLAIN : 0;
    }
    uint32_t end = (uint32_t)(records->size - start) | flag;
    memcpy(records->data + start + (place + 1) * sizeof end, &end, sizeof end);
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
    uint32_t head_size = (uint32_t)((cell_count + 1) * sizeof head_size);
    buffer *records = &data->records;
    for (size_t i = 0; i < batch->selected.count && buffer_reserve(records, head_size); i++) {
        uint32_t start = (uint32_t)records->size;
        buffer_append(&data->starts, &start, sizeof start);
        memcpy(buffer_end(records), &head_size, sizeof head_size);
        records->size += head_size;
        for (size_t place = 0; place < cell_count; place++)
            append_cell(batch, cells[place], batch->selected.rows[i], start, place, records);
    }
    return buffer_check(records, error) && buffer_check(&data->starts, error);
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

static bool keep_record(const join_loader *self, join_part *part, const char *record, uint64_t *value) {
    text word = joined_record_cell(record, 0);
    void *address = value;
    if (*value != 0) {
        text first = joined_record_cell(record_at(*value), 0);
        if (first.size == word.size && tiles_equal(word, first.data))
            return true;
        bool is_new = false;
        part->variants.value_size = sizeof *value;
        size_t offset = text_set_add(&part->variants, word, &is_new);
        if (!is_new)
            return offset > 0;
        *value |= HAS_VARIANTS;
        address = text_set_value(&part->variants, offset);
    }
    uint64_t copy = (uintptr_t)arena_copy(
        &part->records, text_between(record, text_end(joined_record_cell(record, self->field_count))));
    memcpy(address, &copy, sizeof copy);
    return copy != 0;
}

static bool keep_records(void *context, const pipeline_job *job, key_list *keys, tilesift_error *error) {
    const join_loader *self = context;
    const char *records = self->jobs[job->slot].records.data;
    const uint64_t *starts = BUFFER_ITEMS(uint64_t, &keys->values);
    for (size_t first = keys->first[job->part], end = keys->first[job->part + 1], count; first < end;
         first += count) {
        uint64_t *values[VALUES_AT_ONCE];
        count = word_set_find_next_values(self->list->spellings, keys, first, end, values);
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(record_at(*values[i]));
        for (size_t i = 0; i < count; i++)
            if (!keep_record(self, &self->list->parts[job->part], records + starts[first + i], values[i]))
                return error_memory(error);
    }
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
    uint64_t *values[BATCH_ENTRIES];
    word_set_find_values(self->spellings, keys, listed, count, values);
    for (size_t i = 0; i < count; i++) {
        size_t row = rows[listed[i]];
        records[row] = choose_record(self, *values[i], BUFFER_ITEMS(uint64_t, &keys->hashes)[listed[i]],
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
