/* An entry's tiles in the order typed. No report shows it, but words are sorted by it. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    for (size_t i = 0, count = window->count; i < count; i++)
        values->keys[i] = window->batch->keys[window->rows[i]];
    return true;
}

const column spelling_column = {
    .name = "spelling", .type = COLUMN_TILES, .needs = NEEDS_KEYS, .compute = compute};
