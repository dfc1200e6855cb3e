/* How many blanks an entry takes. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    for (size_t i = 0, count = window->count; i < count; i++) {
        uint32_t outcome = bits_outcome(verdict_bits(&verdicts[i]));
        values->numbers[i] = number_if(outcome >= OUTCOME_OK, outcome - OUTCOME_OK);
    }
    return true;
}

const column blanks_column = {
    .name = "blanks", .type = COLUMN_NUMBER, .needs = NEEDS_OUTCOME_AND_SCORE, .compute = compute};
