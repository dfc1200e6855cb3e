#include "engine/writers/arrow_writer.h"

#include "core/base/number.h"

static field_type type_of(const column *shown, const tilesift_scorer *scorer, bool shares_words) {
    if (shown->type != COLUMN_NUMBER)
        return shown == &word_column && shares_words ? FIELD_SOURCE : FIELD_TEXT;
    return shown == &combinations_column && combinations_can_be_huge(&scorer->set, scorer->max_length)
               ? FIELD_DIGITS
               : FIELD_NUMBER;
}

bool arrow_writer_init(arrow_writer *self, const row_writer *rows, bool shares_words, tilesift_error *error) {
    const column_catalog *columns = rows->columns;
    *self = (arrow_writer){.rows = rows};
    schema_field *fields = self->layout.fields = calloc(columns->shown_count, sizeof *fields);
    buffer name = {0};
    bool made = fields != NULL;
    for (size_t i = 0; made && i < columns->shown_count; i++, self->layout.count++) {
        name.size = 0;
        escape_controls(&name, text_of(columns->shown[i].heading), true);
        buffer_append_byte(&name, '\0');
        fields[i] = (schema_field){arena_copy(&self->names, buffer_text(&name)),
                                   type_of(columns->shown[i].column, rows->scorer, shares_words)};
        made = fields[i].name != NULL && !name.failed;
    }
    buffer_free(&name);
    return made || error_memory(error);
}

void arrow_writer_free(arrow_writer *self) {
    free(self->layout.fields);
    arena_free(&self->names);
}

static bool write_window(const arrow_writer *self, const column *shown, row_window window,
                         column_values *values, record_column *out) {
    static const char no_number[1 + CELL_PADDING] = "";
    cells printed;
    printed.has_separator = false;
    if (out->type == FIELD_NUMBER) {
        if (!column_compute(shown, window, values, &printed))
            return false;
        buffer_append(&out->values, values->numbers, window.count * sizeof *values->numbers);
        return true;
    }
    if (!column_print(shown, self->rows->tiles, text_of(no_number), window, values, &printed) ||
        (shown->type != COLUMN_NUMBER &&
         !escape_cells(&self->rows->dialect, shown->type, values, window.count, &printed)))
        return false;
    cells_join(window.scorer->isa, &printed, 1, window.count, &out->bytes, &out->values);
    return true;
}

bool arrow_writer_write(const arrow_writer *self, const entry_batch *batch, column_values *values,
                        record_batch *out, tilesift_error *error) {
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->rows->scorer, batch, first);
        arena_reset(&values->storage);
        for (size_t i = 0; i < out->column_count; i++)
            if (out->columns[i].type != FIELD_SOURCE &&
                !write_window(self, self->rows->columns->shown[i].column, window, values, &out->columns[i]))
                return error_memory(error);
    }
    out->rows += batch->selected.count;
    return true;
}

static void take_cell(text cell, record_column *out) {
    if (out->type == FIELD_NUMBER) {
        uint64_t number = cell.size > 0 ? 0 : NUMBER_NONE;
        for (size_t i = 0; i < cell.size; i++)
            number = 10 * number + (uint64_t)(cell.data[i] - '0');
        buffer_append(&out->values, &number, sizeof number);
        return;
    }
    out->bytes.failed |= out->bytes.size + cell.size > INT32_MAX;
    buffer_append_padded(&out->bytes, cell, CELL_PADDING);
    buffer_append(&out->values, &(int32_t){(int32_t)out->bytes.size}, sizeof(int32_t));
}

void arrow_writer_take_cells(text rows, record_batch *out) {
    for (; rows.size > 0; out->rows++) {
        for (size_t i = 0; i < out->column_count; i++) {
            text cell = text_between(rows.data, memchr(rows.data, CELL_END, rows.size));
            take_cell(cell, &out->columns[i]);
            rows = text_from(rows, cell.size + 1);
        }
    }
}
