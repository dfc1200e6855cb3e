/* Which of the two lists of `diff` has an entry. The new one is read first. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    static const char changes[][sizeof "removed" + CELL_PADDING] = {"added", "removed"};
    text change = text_of(changes[window->batch->file_number > 0]);
    for (size_t i = 0; i < window->count; i++)
        cell_set(values->text, i, change);
    memset(values->is_plain, true, window->count);
    return true;
}

const column change_column = {
    .name = "change", .type = COLUMN_TEXT, .needs = NEEDS_BATCH, .compute = compute};
