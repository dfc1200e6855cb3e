#include "engine/writers/row_writer.h"

#include "engine/writers/typed_cells.h"

static bool escape_cells(const report_dialect *dialect, bool is_field, column_values *values, size_t count,
                         cells *out) {
    if (!dialect_passes_plain_text(dialect))
        memset(values->is_plain, false, count);
    const bool *first = memchr(values->is_plain, false, count);
    for (size_t i = first != NULL ? (size_t)(first - values->is_plain) : count; i < count; i++) {
        if (values->is_plain[i])
            continue;
        values->scratch.size = 0;
        dialect_append_text(dialect, is_field, cell_at(out, i), &values->scratch);
        cell_set(out, i,
                 (text){arena_copy(&values->storage, buffer_text(&values->scratch)), values->scratch.size});
        if (out->data[i] == NULL)
            return false;
    }
    return !values->scratch.failed;
}

bool row_writer_make_cells(const row_writer *self, const column *shown, field_type type, row_window window,
                           column_values *values, cells *out) {
    static const char no_number[][sizeof "null" + CELL_PADDING] = {"", "null"};
    const report_dialect *dialect = &self->form.dialect;
    bool is_typed_field = type == FIELD_INTEGER || type == FIELD_REAL;
    if (dialect->form == REPORT_CELLS && field_has_numbers(type)) {
        if (!column_compute(shown, window, values, out))
            return false;
        if (is_typed_field)
            typed_cells_to_bits(values, window.count, type);
        return true;
    }
    return column_print(shown, self->tiles, text_of(no_number[dialect_is_json(dialect)]), window, values,
                        out) &&
           (is_typed_field
                ? (window.batch->digit_fields & list_field_bit(&shown->field)) ||
                      typed_cells_to_json(values, window.count, type)
                : shown->type == COLUMN_NUMBER ||
                      escape_cells(dialect, shown->type == COLUMN_FIELD, values, window.count, out));
}

static bool make_piece(const row_writer *self, const row_piece *piece, row_window window,
                       column_values *values, cells *out) {
    static const char empty_row[2 + CELL_PADDING] = "\"\"";
    report_form form = self->form.dialect.form;
    if (!row_writer_make_cells(self, piece->column, piece->type, window, values, out))
        return false;
    if (form == REPORT_CELLS && field_has_numbers(piece->type)) {
        const char *numbers =
            arena_copy(&values->storage, (text){(char *)values->numbers, window.count * sizeof(uint64_t)});
        for (size_t i = 0; numbers != NULL && i < window.count; i++)
            cell_set(out, i, (text){numbers + i * sizeof(uint64_t), sizeof(uint64_t)});
        return numbers != NULL;
    }
    /* Readers take an empty line for no row at all. */
    for (size_t i = 0; self->columns->shown_count == 1 && form == REPORT_CSV && i < window.count; i++)
        if (out->size[i] == 0)
            cell_set(out, i, text_of(empty_row));
    return true;
}

static void pick_ready_cells(const row_piece *piece, row_window window, cells *restrict out) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(&window, spare);
    uint32_t indexes[WINDOW_ROWS];
    const char *texts = piece->text.data;
    int stride_bits = __builtin_ctzll(piece->stride);
    for (size_t i = 0; i < window.count; i++) {
        indexes[i] = ready_index(verdict_bits(&verdicts[i]));
        out->data[i] = texts + (indexes[i] << stride_bits);
    }
    const uint32_t *sizes = BUFFER_ITEMS(uint32_t, &piece->sizes);
#pragma GCC unroll 4
    for (size_t i = 0; i < window.count; i++)
        out->size[i] = sizes[indexes[i]];
}

static bool prepare_space(row_writer_space *space, const row_piece *pieces, size_t count) {
    space->pieces = aligned_calloc(count, sizeof(cells));
    for (size_t piece = 0; space->pieces != NULL && piece < count; piece++) {
        cells *made = &space->pieces[piece];
        made->separator = pieces[piece].separator;
        made->has_separator = made->separator != '\0';
        for (size_t i = 0; i < WINDOW_ROWS; i++)
            cell_set(made, i, buffer_text(&pieces[piece].text));
    }
    return space->pieces != NULL;
}

bool row_writer_join_pieces(const row_writer *self, const row_piece *pieces, size_t count,
                            const entry_batch *batch, row_writer_space *space, buffer *out, buffer *ends) {
    if (space->pieces == NULL && !prepare_space(space, pieces, count))
        return false;
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->scorer, batch, first);
        arena_reset(&space->values.storage);
        for (size_t i = 0; i < count; i++) {
            if (pieces[i].stride > 0)
                pick_ready_cells(&pieces[i], window, &space->pieces[i]);
            else if (pieces[i].column != NULL &&
                     !make_piece(self, &pieces[i], window, &space->values, &space->pieces[i]))
                return false;
        }
        cells_join(self->scorer->isa, space->pieces, count, window.count, out, ends);
    }
    return true;
}

bool row_writer_write(const row_writer *self, const entry_batch *batch, row_writer_space *space, buffer *out,
                      buffer *ends, tilesift_error *error) {
    if (self->tails.items != NULL)
        ISA_CHOOSE(tail_writer, self->scorer->isa)
            ->write(&self->tails, &self->form.dialect.csv, batch, out, ends);
    else if (!row_writer_join_pieces(self, self->pieces, self->piece_count, batch, space, out, ends))
        return error_memory(error);
    return buffer_check(out, error) && (ends == NULL || buffer_check(ends, error));
}

void row_writer_space_free(row_writer_space *self) {
    column_values_free(&self->values);
    free(self->pieces);
}
