#include "io/json/scanner.h"
#include "reader/json/json.h"

typedef struct {
    json_scanner in;
    bool started;
} column_cursor;

typedef struct {
    buffer json;
    buffer cursors; /* column_cursor */
    buffer cell;
    uint64_t rows;
} columns;

static bool open_columns(const list_layout *layout, const list_settings *settings, void **state,
                         tilesift_error *error) {
    (void)layout, (void)settings;
    return (*state = calloc(1, sizeof(columns))) != NULL || error_memory(error);
}

static void close_columns(void *state) {
    columns *self = state;
    if (self == NULL)
        return;
    buffer_free(&self->json);
    buffer_free(&self->cursors);
    buffer_free(&self->cell);
    free(self);
}

static bool find_columns(columns *self, text_supply input, list_block *block, tilesift_error *error) {
    text piece;
    for (bool is_last = false; !is_last; buffer_append_text(&self->json, piece)) {
        if (!input.next(input.context, &piece, &is_last, error))
            return false;
        if (self->json.size + piece.size > JSON_MAX_HELD_SIZE)
            return error_set(error, TILESIFT_BAD_INPUT,
                             "the object of columns is over 64 MiB; write it as records, or as CSV");
    }
    if (!buffer_reserve(&self->json, 0))
        return error_memory(error);
    json_scanner in = json_scanner_over(buffer_text(&self->json), true);
    bool started = false;
    for (text key, value; (started || json_scanner_peek(&in) == '{') &&
                          json_scanner_next_member(&in, &started, &key, &value) &&
                          (value.data[0] == '{' || json_scanner_fail(&in, "a column is not an object"));)
        buffer_append(&self->cursors, &(column_cursor){json_scanner_over(value, true), false},
                      sizeof(column_cursor));
    if (self->cursors.size == 0 || (json_scanner_peek(&in) >= 0 && !block->layout.reading.is_fenced))
        json_scanner_fail(&in, "one object of columns was expected");
    block->fault_line = in.problem != NULL ? (uint64_t)block->layout.reading.skip + 1 + in.line_ends : 0;
    return buffer_check(&self->cursors, error) &&
           (in.problem == NULL ||
            error_set(error, TILESIFT_BAD_INPUT, "the JSON is not valid (%s); correct it", in.problem));
}

static bool add_row(columns *self, list_block *block, bool *has_ended, tilesift_error *error) {
    column_cursor *cursors = BUFFER_ITEMS(column_cursor, &self->cursors);
    text first_key = {"", 0};
    size_t size = 0;
    for (size_t i = 0; i < BUFFER_COUNT(column_cursor, &self->cursors); i++) {
        text key = {"", 0};
        text value = {"", 0};
        bool has_cell = json_scanner_next_member(&cursors[i].in, &cursors[i].started, &key, &value);
        *has_ended = i == 0 ? !has_cell : *has_ended;
        first_key = i == 0 ? key : first_key;
        if (has_cell == *has_ended || !text_equals(key, first_key))
            return error_set(error, TILESIFT_BAD_INPUT,
                             "the columns do not share their keys; give a path such as 'word.*' to --field");
        if ((size += value.size) > LIST_LINE_LIMIT)
            return error_set(error, TILESIFT_BAD_INPUT,
                             "a row holds more than 64 KiB; remove its longest cells");
        self->cell.size = 0;
        if (has_cell && value.data[0] == '"')
            json_append_unescaped(&self->cell, json_cell(value));
        if (has_cell)
            list_block_add_cell(block, value.data[0] == '"' ? buffer_text(&self->cell) : json_cell(value));
    }
    /* They count as lines, after any that were skipped. */
    if (!*has_ended)
        list_block_end_row(block, (uint64_t)block->layout.reading.skip + ++self->rows);
    return buffer_check(&self->cell, error);
}

static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    columns *self = state;
    if (self->cursors.size == 0 && !find_columns(self, input, block, error))
        return false;
    while (!*has_ended && !list_block_is_full(block))
        if (!add_row(self, block, has_ended, error))
            return false;
    return true;
}

static void note_strings(text column, list_headings *headings) {
    json_scanner in = json_scanner_over(text_first(column, LIST_SAMPLE_SIZE), true);
    bool started = false;
    for (text key, value; column.data[0] == '{' && json_scanner_next_member(&in, &started, &key, &value);) {
        if (json_is_filled_string(value)) {
            headings_mark_text(headings, headings->count);
            headings_note_text(headings, headings->count, json_cell(value));
        }
    }
}

static bool prepare(list_layout *layout, list_sample *sample, list_headings *headings,
                    tilesift_error *error) {
    json_scanner in = json_scanner_over(sample->body, true);
    bool started = false;
    buffer name = {0};
    for (text key, value;
         json_scanner_next_member(&in, &started, &key, &value) && headings->count <= MAX_KEPT_FIELDS;
         name.size = 0) {
        note_strings(value, headings);
        json_append_unescaped(&name, key);
        headings_add(headings, buffer_text(&name));
    }
    headings->ends.failed |= name.failed;
    buffer_free(&name);
    layout->counts_entries = true;
    if (!reading_has_column(&layout->reading, &layout->column))
        layout->column = headings_find(headings, text_of(layout->reading.field));
    return layout->column < headings->count || in.problem != NULL ||
           error_input(error, sample->name, 0, "there is no column '%s'; check %sfield",
                       layout->reading.field, list_option_prefix(sample->settings));
}

static bool clean(record_splitter *self, size_t row, text *entry) {
    (void)entry;
    return splitter_cells_have_text(self, row);
}

const format json_columns_format = {.description = "a JSON object of columns",
                                    .prepare = prepare,
                                    .clean = clean,
                                    .take_fields = splitter_take_cells,
                                    .parser = &(const format_parser){open_columns, fill, close_columns}};
