#include "reader/frame/frame.h"

#include "io/arrow/cell_text.h"
#include "reader/split/kept_fields.h"

typedef struct {
    uint64_t next_row;
    size_t batch;
    buffer scratch;
} frame;

static bool check_column(const tilesift_table *table, size_t column, tilesift_error *error) {
    return column >= table->row.child_count || table->row.children[column].layout != LAYOUT_UNKNOWN ||
           error_input(
               error, table->name, 0,
               "column '%s' has an Arrow type that cannot be read, such as a union or runs; cast it, or "
               "leave it out",
               arrow_type_name(&table->row.children[column]));
}

bool frame_open(const list_layout *layout, void **state, tilesift_error *error) {
    for (size_t slot = 0; slot < layout->kept.count; slot++)
        if (!check_column(layout->table, layout->kept.numbers[slot], error))
            return false;
    return check_column(layout->table, layout->column, error) &&
           ((*state = calloc(1, sizeof(frame))) != NULL || error_memory(error));
}

static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    (void)input;
    frame *self = state;
    const tilesift_table *table = block->layout.table;
    while (self->next_row < table->row_count && !list_block_is_full(block)) {
        self->batch = arrow_table_find_batch(table, self->next_row, self->batch);
        text word = arrow_cell_text(
            arrow_table_cell(table, self->batch, self->next_row++, block->layout.column), &self->scratch);
        if (word.size > LIST_LINE_LIMIT) {
            block->fault_line = self->next_row;
            return error_set(error, TILESIFT_BAD_INPUT,
                             "the entry is longer than 64 KiB; check that the column holds words");
        }
        list_block_add_entry(block, word, self->next_row);
    }
    *has_ended = self->next_row == table->row_count;
    return buffer_check(&self->scratch, error);
}

static void close_frame(void *state) {
    buffer_free(&((frame *)state)->scratch);
    free(state);
}

/* Every row is an entry, as a table has no blank lines or comments. */
static bool clean(record_splitter *self, size_t row, text *entry) {
    (void)self;
    (void)row;
    (void)entry;
    return true;
}

static void take_column(record_splitter *self, size_t column, text_spans *field) {
    const tilesift_table *table = splitter_layout(self)->table;
    entry_batch *batch = self->batch;
    for (size_t i = 0, source = 0; i < batch->selected.count && batch->selected.rows[i] < batch->count; i++) {
        size_t row = batch->selected.rows[i];
        uint64_t place = self->block->lines_above + splitter_indexed_row(self, row)->line;
        source = arrow_table_find_batch(table, place, source);
        text cell =
            text_trim(arrow_cell_text(arrow_table_cell(table, source, place, column), &self->unescaped));
        if (cell.size > LIST_LINE_LIMIT)
            error_fill(splitter_stop(self, row, splitter_indexed_record(self, row).data), TILESIFT_BAD_INPUT,
                       "the text of the cell in column '%s' is longer than 64 KiB; leave the column out, or "
                       "only keep "
                       "it, in a report for Arrow or Parquet",
                       arrow_type_name(&table->row.children[column]));
        else if (!entry_batch_set_cleaned(batch, field, row, cell))
            return;
    }
}

static void take_fields(record_splitter *self, bool *is_plain) {
    const list_layout *layout = splitter_layout(self);
    for (size_t i = 0; i < layout->kept.count; i++) {
        size_t slot = layout->kept.slot_of[i];
        /* No cell needs cleaning after this. */
        is_plain[slot] = true;
        if (layout->kept.numbers[slot] >= layout->table->row.child_count)
            memset(&self->batch->fields[slot], 0, sizeof(text_spans));
        else if (!self->settings->kept->items[i].is_unread)
            take_column(self, layout->kept.numbers[slot], &self->batch->fields[slot]);
    }
}

const format frame_format = {.parser = &(const format_parser){.fill = fill, .close = close_frame},
                             .clean = clean,
                             .take_fields = take_fields};

bool frame_refuse_file_options(const list_settings *settings, tilesift_error *error) {
    const reading *given = &settings->given;
    const char *name = given->format != FORMAT_AUTO ? "format"
                       : given->separator != 0      ? "separator"
                       : given->encoding[0] != '\0' ? "encoding"
                       : given->skip >= 0           ? "skip"
                       : given->skip_last >= 0      ? "skip-last"
                       : settings->extract != NULL  ? "extract"
                       : settings->keep_comments    ? "keep-comments"
                                                    : NULL;
    return name == NULL ||
           error_argument(error, "--%s is for lists in text, and every input is a table; leave it out", name);
}
