/* Whether an entry can be laid, or why not. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    for (size_t i = 0, count = window->count; i < count; i++) {
        const status_text *status = &word_statuses[outcome_status(verdicts[i].outcome)];
        cell_set(values->text, i, (text){status->name, status->size});
    }
    memset(values->is_plain, true, window->count);
    return true;
}

const column status_column = {
    .name = "status", .type = COLUMN_TEXT, .needs = NEEDS_OUTCOME_AND_SCORE, .compute = compute};
