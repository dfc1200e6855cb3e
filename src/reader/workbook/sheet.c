#include "reader/workbook/sheet.h"

#include "core/base/number.h"
#include "reader/table/columns.h"

/* Empty rows take far more room in the index than in the text. */
enum { MAX_BLOCK_ROWS = 32 << 10 };

typedef struct {
    workbook *book;
    const list_settings *settings;
    bool has_ended;
    tilesift_error fault; /* met in reading ahead */
    uint64_t rows_above;  /* the first that is wanted */
    uint64_t last_row;    /* that has been given */
    list_block ahead;     /* rows that are read but not yet given */
    list_block spare;
    buffer joined;
} sheet;

static void add_cell(void *context, text value) {
    sheet *self = context;
    if (self->settings->extract == NULL) {
        list_block_add_cell(&self->ahead, value);
        return;
    }
    /* A pattern sees the row as CSV. */
    if (text_contains(value, ',') || text_contains(value, '"') || text_count_line_ends(value) > 0)
        field_append_quoted(&self->joined, value);
    else
        buffer_append_text(&self->joined, value);
    buffer_append_byte(&self->joined, ',');
}

static bool end_row(void *context, uint64_t number) {
    sheet *self = context;
    if (self->joined.size > 0)
        list_block_add_cell(&self->ahead, (text){self->joined.data, self->joined.size - 1});
    self->joined.size = 0;
    list_block_end_row(&self->ahead, number);
    return !list_block_is_full(&self->ahead) ||
           list_block_row_count(&self->ahead) <= (size_t)MAX(self->settings->given.skip_last, 0);
}

static bool read_ahead(sheet *self, tilesift_error *error) {
    if (!self->has_ended && self->fault.status == TILESIFT_OK &&
        workbook_read(self->book, (workbook_rows){add_cell, end_row, self}, &self->has_ended, &self->fault))
        self->fault.status = TILESIFT_OK;
    return list_block_check(&self->ahead, error) && buffer_check(&self->joined, error);
}

static const indexed_row *row_ahead(const sheet *self, size_t row) {
    return BUFFER_ITEMS(indexed_row, &self->ahead.storage.rows) + row;
}

/* Keeps the rows from `first` on. */
static bool drop_rows(sheet *self, size_t first, tilesift_error *error) {
    if (!list_block_clear(&self->spare))
        return error_memory(error);
    for (size_t row = first; row < list_block_row_count(&self->ahead); row++)
        list_block_copy_row(&self->spare, &self->ahead, row_ahead(self, row));
    chunk_swap(&self->ahead.text, &self->spare.text);
    buffer_swap(&self->ahead.storage.rows, &self->spare.storage.rows);
    buffer_swap(&self->ahead.storage.cell_ends, &self->spare.storage.cell_ends);
    self->ahead.next_cell = self->spare.next_cell;
    return list_block_check(&self->ahead, error);
}

bool sheet_open(workbook *book, const list_settings *settings, void **state, tilesift_error *error) {
    sheet *self = *state = calloc(1, sizeof *self);
    if (self == NULL || !list_block_clear(&self->ahead))
        return error_memory(error);
    self->book = book;
    self->settings = settings;
    for (size_t skipped = 1; skipped > 0;) {
        if (!read_ahead(self, error))
            return false;
        for (skipped = 0; skipped < list_block_row_count(&self->ahead) &&
                          row_ahead(self, skipped)->line < settings->given.skip;)
            skipped++;
        if (skipped > 0 && !drop_rows(self, skipped, error))
            return false;
    }
    return true;
}

/* A cell such as #N/A is a formula's error. */
static bool is_comment(text cell) {
    return text_starts_with(cell, "#") &&
           !text_is_among(cell, "#N/A|#NAME?|#VALUE!|#REF!|#DIV/0!|#NUM!|#NULL!|#SPILL!|#CALC!");
}

static void fill_grid(const sheet *self, int64_t rows_above, grid *cells) {
    uint64_t last = 0;
    for (size_t i = 0; i < list_block_row_count(&self->ahead) && grid_row_count(cells) < GRID_MAX_ROWS; i++) {
        const indexed_row *row = row_ahead(self, i);
        size_t count = list_block_cell_count(&self->ahead, row);
        text first = list_block_cell(&self->ahead, row, 0);
        if (row->line < rows_above || (count == 1 && is_comment(first)))
            continue;
        cells->next.is_set_apart = row->line > last;
        for (size_t column = 0; column < count; column++)
            grid_add_cell(cells, list_block_cell(&self->ahead, row, column));
        last = row->line + 1U;
        text shown = text_first(first, text_count_line_ends(first) > 0 ? 0 : first.size);
        grid_end_row(cells, last, shown);
    }
}

void sheet_propose(const void *state, const list_sample *sample, reading_choice *choice,
                   offer_examples *examples) {
    grid cells = {0};
    if (sample->settings->extract != NULL) {
        choice_add_format(choice, sample, FORMAT_SHEET);
        return;
    }
    fill_grid(state, 0, &cells);
    columns_propose(&cells, (table_habits){.heads_lone_column = true}, sample,
                    sample_reading(sample, FORMAT_SHEET), choice);
    for (size_t i = 0; i < choice->count; i++) {
        size_t column = 0;
        reading_has_column(&choice->items[i], &column);
        for (size_t row = 0; row < grid_row_count(&cells); row++)
            if ((int64_t)grid_row_at(&cells, row)->line > choice->items[i].skip)
                examples_add(&examples[i], grid_cell(&cells, row, column));
    }
    choice->is_out_of_memory = cells.cells.failed || cells.rows.failed;
    grid_free(&cells);
}

bool sheet_prepare(void *state, list_layout *layout, const list_sample *sample, list_headings *headings,
                   tilesift_error *error) {
    sheet *self = state;
    grid cells = {0};
    list_sample below = *sample;
    below.lines_above = (uint64_t)layout->reading.skip;
    fill_grid(self, layout->reading.skip, &cells);
    for (size_t column = 0;
         layout->reading.has_header && grid_row_count(&cells) > 0 && column < grid_row_at(&cells, 0)->width;
         column++)
        headings_add(headings, grid_cell(&cells, 0, column));
    for (size_t column = 0; column < COUNT_OF(headings->has_grouped_text); column++)
        headings->has_grouped_text[column] = workbook_has_grouped_text(self->book, column);
    bool is_ready = columns_prepare(&cells, &below, layout, headings, error);
    self->last_row = self->rows_above = layout->rows_above;
    grid_free(&cells);
    return is_ready;
}

/* The rows that --skip-last leaves out are always among those that are held back. */
static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    (void)input;
    sheet *self = state;
    if (!read_ahead(self, error))
        return false;
    size_t count = list_block_row_count(&self->ahead);
    size_t wanted = count - MIN(count, (size_t)MAX(block->layout.reading.skip_last, 0));
    size_t given = 0;
    while (given < wanted && !list_block_is_full(block) && list_block_row_count(block) < MAX_BLOCK_ROWS) {
        const indexed_row *row = row_ahead(self, given);
        /* A row with no text is counted as skipped. */
        if (self->last_row < row->line) {
            list_block_end_row(block, ++self->last_row);
            continue;
        }
        if (row->line >= self->rows_above) {
            list_block_copy_row(block, &self->ahead, row);
            self->last_row = row->line + 1U;
        }
        given++;
    }
    *has_ended = self->has_ended && given == wanted;
    if (self->fault.status == TILESIFT_OK || given < wanted)
        return drop_rows(self, given, error);
    *error = self->fault;
    block->fault_line = workbook_row_number(self->book);
    return false;
}

static void close_sheet(void *state) {
    sheet *self = state;
    if (self == NULL)
        return;
    list_block_free(&self->ahead);
    list_block_free(&self->spare);
    buffer_free(&self->joined);
    free(self);
}

static bool clean(record_splitter *self, size_t row, text *entry) {
    (void)entry;
    text record = splitter_indexed_record(self, row);
    if (list_block_cell_count(self->block, splitter_indexed_row(self, row)) == 1 && is_comment(record))
        return !splitter_skips_line(self, record);
    return splitter_cells_have_text(self, row);
}

const format sheet_format = {.parser = &(const format_parser){.fill = fill, .close = close_sheet},
                             .clean = clean,
                             .take_fields = splitter_take_cells};
