#include "reader/table/grid.h"

#include "core/base/number.h"

void grid_add_cell(grid *self, text cell) {
    cell = text_trim(cell);
    buffer_append(&self->cells, &cell, sizeof cell);
    self->next.width++;
    /* A Markdown table's rule is no text. */
    self->next.filled +=
        cell.size > 0 &&
        (count_words(cell) > 1 || (!text_starts_with(cell, "--") && !text_starts_with(cell, ":-"))) &&
        cell.data[0] != '\x1A';
}

void grid_end_row(grid *self, uint64_t line, text record) {
    grid_row row = self->next;
    row.line = line;
    row.end_line = line + text_count_line_ends(record);
    row.record = record;
    if (row.filled > 0)
        buffer_append(&self->rows, &row, sizeof row);
    self->next = (grid_row){.first_cell = BUFFER_COUNT(text, &self->cells), .is_set_apart = row.filled == 0};
}

void grid_free(grid *self) {
    buffer_free(&self->cells);
    buffer_free(&self->rows);
    *self = (grid){0};
}

text grid_cell(const grid *self, size_t row, size_t column) {
    const grid_row *cells = grid_row_at(self, row);
    return column < cells->width ? BUFFER_ITEMS(text, &self->cells)[cells->first_cell + column] : text_of("");
}

int compare_words(text left, text right) {
    for (size_t i = 0; i < MIN(left.size, right.size); i++)
        if (ascii_upper(left.data[i]) != ascii_upper(right.data[i]))
            return (uint8_t)ascii_upper(left.data[i]) - (uint8_t)ascii_upper(right.data[i]);
    return (left.size > right.size) - (left.size < right.size);
}

static column_census census_of_column(const grid *self, size_t first_row, size_t column) {
    column_census made = {0};
    distinct_counter values = {0};
    text previous = text_of("");
    for (size_t row = first_row; row < grid_row_count(self); row++) {
        text cell = grid_cell(self, row, column);
        if (cell.size == 0)
            continue;
        bool is_word = cell_is_word(cell);
        made.filled++;
        made.numbers += !is_word && cell_is_number(cell);
        made.with_digits += !is_word && cell_has_digit(cell);
        made.words += is_word;
        made.single_words += is_word && !text_contains(cell, ' ') && !text_contains(cell, ',') &&
                             !text_contains(cell, ';') && !text_contains(cell, '\t') &&
                             !text_contains(cell, '|');
        made.long_phrases += count_words(cell) > 2;
        made.sentences += !is_word && cell_is_sentence(cell);
        made.capitalised += cell_starts_with_capital(cell);
        made.in_order += compare_words(previous, cell) <= 0;
        distinct_add(&values, cell);
        previous = cell;
    }
    made.distinct = values.count;
    return made;
}

void grid_take_census(const grid *self, size_t first_row, grid_census *census) {
    size_t rows_by_width[GRID_MAX_COLUMNS + 1] = {0};
    *census = (grid_census){.usual_width = 1};
    for (size_t row = first_row; row < grid_row_count(self); row++, census->rows++) {
        size_t width = grid_row_at(self, row)->width;
        census->divided += width > 1;
        census->widest = MAX(census->widest, width);
        if (++rows_by_width[MIN(width, GRID_MAX_COLUMNS)] > census->usual_rows) {
            census->usual_rows++;
            census->usual_width = width;
        }
    }
    for (size_t column = 0; column < MIN(census->widest, GRID_MAX_COLUMNS); column++)
        census->columns[column] = census_of_column(self, first_row, column);
}

bool census_has_numbers(const grid_census *self) {
    for (size_t column = 0; column < GRID_MAX_COLUMNS; column++)
        if (census_has_numbers_in(self, column))
            return true;
    return false;
}
