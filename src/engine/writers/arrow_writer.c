#include "engine/writers/arrow_writer.h"

void arrow_share_words(row_writer *writer) {
    for (size_t i = 0; i < writer->columns->shown_count; i++)
        if (writer->columns->shown[i].column == &word_column)
            writer->form.layout.fields[i].type = FIELD_SOURCE;
}

static bool write_window(const row_writer *writer, const column *shown, row_window window,
                         column_values *values, record_column *out) {
    cells printed;
    printed.has_separator = false;
    if (!row_writer_make_cells(writer, shown, out->type, window, values, &printed))
        return false;
    if (field_has_numbers(out->type))
        buffer_append(&out->values, values->numbers, window.count * sizeof *values->numbers);
    else
        cells_join(window.scorer->isa, &printed, 1, window.count, &out->bytes, &out->values);
    return true;
}

bool arrow_write(const row_writer *writer, const entry_batch *batch, column_values *values, record_batch *out,
                 tilesift_error *error) {
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(writer->scorer, batch, first);
        arena_reset(&values->storage);
        for (size_t i = 0; i < out->column_count; i++)
            if (out->columns[i].type != FIELD_SOURCE &&
                !write_window(writer, writer->columns->shown[i].column, window, values, &out->columns[i]))
                return error_memory(error);
    }
    out->rows += batch->selected.count;
    return true;
}

void record_batch_take_cells(record_batch *out, text rows) {
    for (; rows.size > 0; out->rows++) {
        for (record_column *column = out->columns; column < out->columns + out->column_count; column++) {
            text cell = cells_take(&rows, column->type);
            if (field_has_numbers(column->type)) {
                buffer_append(&column->values, cell.data, sizeof(uint64_t));
                continue;
            }
            column->bytes.failed |= column->bytes.size + cell.size > INT32_MAX;
            buffer_append_padded(&column->bytes, cell, CELL_PADDING);
            buffer_append(&column->values, &(int32_t){(int32_t)column->bytes.size}, sizeof(int32_t));
        }
    }
}
