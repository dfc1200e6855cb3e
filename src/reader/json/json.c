#include "reader/json/json.h"

#include "core/base/number.h"
#include "reader/json/item_cuts.h"
#include "reader/json/path_walk.h"

_Static_assert(sizeof(json_state) <= sizeof(cut_state), "a block carries the state");

/* Returns the size that it has taken. */
static size_t index_rows(cut_state *state, list_block *block, const list_settings *settings) {
    json_state walking;
    json_findings found = {&block->layout, settings, &block->storage.rows, &block->fault, 0};
    memcpy(&walking, state, sizeof walking);
    size_t size = json_walk(&walking, chunk_text(&block->text), block->ends_list, &found);
    memcpy(state, &walking, sizeof walking);
    block->tally.lines = found.line_ends;
    block->is_indexed = true;
    return size;
}

/* The quick cuts hold for valid JSON, so text that is left over is not. */
static void index_block(list_block *block, const list_settings *settings) {
    tilesift_status earlier = block->fault.status;
    cut_state state = block->start_state;
    if (index_rows(&state, block, settings) < chunk_text(&block->text).size &&
        block->fault.status == earlier && earlier == TILESIFT_OK)
        error_fill(&block->fault, TILESIFT_BAD_INPUT,
                   "the JSON is not valid (a bracket or a string is not closed); correct it");
}

/* With no comma between them, a value that ends a line and one that starts the next are both at the top. */
static size_t whole_lines(text json) {
    for (size_t next = json.size; next > 1; next--) {
        if (!ascii_is_line_end(json.data[next - 2]) || !text_contains(text_of("{[\""), json.data[next - 1]))
            continue;
        size_t size = next - 2;
        while (size > 0 && (uint8_t)json.data[size - 1] <= ' ')
            size--;
        if (size > 0 && text_contains(text_of("}]\""), json.data[size - 1]))
            return size;
    }
    return 0;
}

static size_t cut(cut_state *state, list_block *block, const list_settings *settings, bool must_index) {
    text all = chunk_text(&block->text);
    json_state now;
    memcpy(&now, state, sizeof now);
    bool is_header_ahead = block->layout.reading.has_header && !now.has_passed_header;
    size_t size = 0;
    if (!must_index && !block->ends_list && !is_header_ahead) {
        if (now.depth > 0)
            size = ISA_CHOOSE(item_cutter, settings->isa)->whole_items(all);
        else if (block->layout.reading.format == FORMAT_JSONL)
            size = whole_lines(all);
    }
    if (size > 0) {
        now.expects = now.depth > 0 ? JSON_EXPECTS_NEXT : JSON_EXPECTS_END;
        now.has_value = true;
        memcpy(state, &now, sizeof now);
        return size;
    }
    size = index_rows(state, block, settings);
    if (block->fault.status == TILESIFT_OK && all.size - size > JSON_MAX_RECORD_SIZE) {
        json_scanner rest = json_scanner_over(text_from(all, size), false);
        json_scanner_peek(&rest);
        block->tally.lines += rest.line_ends;
        error_fill(&block->fault, TILESIFT_BAD_INPUT, JSON_LONG_RECORD);
    }
    return size;
}

/* Only a string's content comes straight after a quote. */
static text unescape(record_splitter *self, text cell) {
    if (cell.data[-1] != '"' || !text_contains(cell, '\\'))
        return cell;
    self->unescaped.size = 0;
    json_append_unescaped(&self->unescaped, cell);
    return buffer_text(&self->unescaped);
}

/* Goes through the fields of a record: an object's members, a row's items, or a key and its value. */
typedef struct {
    json_scanner in;
    char kind; /* its first byte */
    bool started;
    size_t number; /* of the present field, from 0 */
    text key;      /* as written, in an object */
    text value;
} record_fields;

static record_fields fields_of(text record) {
    return (record_fields){.in = json_scanner_over(record, true),
                           .kind = (char)(record.size > 0 ? record.data[0] : 0),
                           .number = SIZE_MAX,
                           .key = {"", 0}};
}

static inline bool next_field(record_fields *self) {
    self->number++;
    if (self->kind == '{')
        return json_scanner_next_member(&self->in, &self->started, &self->key, &self->value);
    if (self->kind == '[')
        return json_scanner_next_in(&self->in, &self->started, ']') &&
               json_scanner_take_value(&self->in, &self->value);
    if (self->number > 0 && json_scanner_peek(&self->in) == ':')
        self->in.at++;
    return self->in.at < self->in.end && json_scanner_take_value(&self->in, &self->value);
}

static bool clean(record_splitter *self, size_t row, text *entry) {
    *entry = text_trim(unescape(self, *entry));
    record_fields fields = fields_of(splitter_indexed_record(self, row));
    while (entry->size == 0 && next_field(&fields))
        if (text_trim(json_cell(fields.value)).size > 0 && !text_is_among(fields.value, "[]|{}"))
            return true;
    return entry->size > 0;
}

static uint64_t hash_key(record_splitter *self, text key) {
    return heading_hash(unescape(self, key));
}

/* Most records have their keys in one order, so the search starts after the last slot that was found. */
static size_t find_slot(const field_places *kept, const record_fields *field, uint64_t hash, size_t slot) {
    for (size_t tried = 0; tried < kept->count; tried++, slot++) {
        slot = slot < kept->count ? slot : 0;
        if (field->kind == '{' ? kept->name_hashes[slot] == hash : kept->numbers[slot] == field->number)
            return slot;
    }
    return SIZE_MAX;
}

static void take_row_fields(record_splitter *self, size_t row) {
    const list_layout *layout = splitter_layout(self);
    const field_places *kept = &layout->kept;
    entry_batch *batch = self->batch;
    text record = splitter_indexed_record(self, row);
    size_t size = 0;
    size_t next = 0;
    for (size_t slot = 0; slot < kept->count; slot++)
        entry_batch_set_text(batch, &batch->fields[slot], row, text_first(record, 0));
    for (record_fields field = fields_of(record); row < batch->count && next_field(&field);) {
        uint64_t hash = field.kind == '{' ? hash_key(self, field.key) : 0;
        text cell = json_cell(field.value);
        size_t slot = find_slot(kept, &field, hash, next);
        /* A field that is kept twice has its slots side by side. */
        for (size_t same = slot; slot != SIZE_MAX && same == slot;
             same = find_slot(kept, &field, hash, ++slot)) {
            entry_batch_set_text(batch, &batch->fields[slot], row, cell);
            size += cell.size;
            next = slot + 1;
        }
        if (size > LIST_LINE_LIMIT)
            error_fill(splitter_stop(self, row, cell.data), TILESIFT_BAD_INPUT,
                       "the kept fields are longer than 64 KiB; keep fewer or shorter fields");
        else if (slot != SIZE_MAX || kept->first_unkept == SIZE_MAX || cell.size == 0)
            continue;
        else if (field.kind == '{' && hash != layout->column_hash)
            splitter_refuse_field(self, row, unescape(self, field.key), cell);
        else if (field.kind == '[' && field.number >= kept->first_unkept)
            splitter_refuse_column(self, row, field.number, cell);
    }
}

static bool share_a_record(const indexed_row *first, const indexed_row *second) {
    return first->record_start == second->record_start && first->record_end == second->record_end;
}

static void copy_row_fields(record_splitter *self, size_t from, size_t to) {
    for (size_t slot = 0; slot < splitter_layout(self)->kept.count; slot++) {
        text_spans *field = &self->batch->fields[slot];
        field->start[to] = field->start[from];
        field->end[to] = field->end[from];
    }
}

/* A record may have very many entries, and is not read again for each. */
static void take_fields(record_splitter *self, bool *is_plain) {
    (void)is_plain;
    const uint16_t *rows = self->batch->selected.rows;
    for (size_t i = 0; i < self->batch->selected.count; i++)
        if (i > 0 &&
            share_a_record(splitter_indexed_row(self, rows[i - 1]), splitter_indexed_row(self, rows[i])))
            copy_row_fields(self, rows[i - 1], rows[i]);
        else
            take_row_fields(self, rows[i]);
}

size_t json_add_heading(list_headings *headings, text key) {
    buffer name = {0};
    json_append_unescaped(&name, key);
    size_t found = 0;
    while (found < headings->count &&
           !text_equals(headings_name(headings, found), text_trim(buffer_text(&name))))
        found++;
    if (found == headings->count && found <= MAX_KEPT_FIELDS + 1)
        headings_add(headings, buffer_text(&name));
    headings->ends.failed |= name.failed;
    buffer_free(&name);
    return found;
}

/* The headings are the keys of the sample's records. Returns whether it has met the entry's. */
static bool learn_fields(list_layout *layout, text json, const buffer *rows, list_headings *headings) {
    bool has_column = false;
    const indexed_row *first = BUFFER_ITEMS(indexed_row, rows);
    for (const indexed_row *row = first; first != NULL && row < first + BUFFER_COUNT(indexed_row, rows);
         row++) {
        text entry = text_from(text_first(json, row->end), row->start);
        examples_add(&layout->examples, entry);
        if (row > first && (row->record_start == row[-1].record_start ||
                            row->record_start > first->record_start + LIST_SAMPLE_SIZE))
            continue;
        for (record_fields field = fields_of(text_from(text_first(json, row->record_end), row->record_start));
             next_field(&field);) {
            size_t column = field.kind == '{' ? json_add_heading(headings, field.key) : field.number;
            headings->count = field.kind == '{' ? headings->count : MAX(headings->count, column + 1);
            headings->is_open |= field.kind == '{';
            if (json_is_filled_string(field.value)) {
                headings_mark_text(headings, column);
                headings_note_text(headings, column, json_cell(field.value));
            }
            if (!has_column && entry.data >= field.value.data && entry.data < text_end(field.value)) {
                layout->column = column;
                has_column = true;
            }
        }
    }
    return has_column;
}

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    const reading *chosen = &layout->reading;
    buffer rows = {0};
    json_findings found = {layout, sample->settings, &rows, &(tilesift_error){0}, 0};
    layout->counts_entries = chosen->format != FORMAT_JSONL;
    for (size_t size = LIST_SAMPLE_SIZE, tried = 0; rows.size == 0 && tried < sample->body.size;
         tried = size, size = SIZE_MAX)
        json_walk(&(json_state){0}, text_first(sample->body, size),
                  sample->is_whole && size >= sample->body.size, &found);
    if (chosen->has_header) {
        json_scanner in = json_scanner_over(text_from(sample->body, chosen->format == FORMAT_JSON), true);
        json_scanner_peek(&in);
        for (record_fields field = fields_of(text_between(in.at, in.end));
             field.kind == '[' && next_field(&field);)
            headings_add(headings, json_cell(field.value));
    }
    bool has_column = !rows.failed && learn_fields(layout, sample->body, &rows, headings);
    headings->ends.failed |= rows.failed;
    buffer_free(&rows);
    if (chosen->format == FORMAT_KEYS && !headings->is_open) {
        headings_add(headings, text_of(""));
        headings_add(headings, text_of("value"));
    }
    const char *last = strrchr(chosen->field, '.');
    if (!has_column && headings->is_open && chosen->format != FORMAT_KEYS &&
        (layout->column = headings_find(headings, text_of(last ? last + 1 : chosen->field))) == FIELD_ABSENT)
        return error_input(error, sample->name, 0, "no record at the start has the key '%s'; check %sfield",
                           chosen->field, list_option_prefix(sample->settings));
    layout->column_hash = heading_hash(headings_name(headings, layout->column));
    return true;
}

const format json_format = {.prepare = prepare,
                            .cut = cut,
                            .index = index_block,
                            .clean = clean,
                            .take_fields = take_fields,
                            .unescape = unescape};
