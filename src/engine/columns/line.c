/* Where an entry stood in its file. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    const entry_batch *batch = window->batch;
    uint64_t first = batch->lines_before + batch->first_line;
    const uint16_t *rows = window->rows;
    for (size_t i = 0, count = window->count; i < count; i++)
        values->numbers[i] = first + rows[i];
    for (size_t i = 0; batch->has_line_numbers && i < window->count; i++)
        values->numbers[i] = first + batch->line[rows[i]];
    return true;
}

const column line_column = {.name = "line",
                            .type = COLUMN_NUMBER,
                            .needs = NEEDS_LINES,
                            .compute = compute,
                            .sorts_lowest_first = true};
