/* The points of an entry that can be laid. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    for (size_t i = 0, count = window->count; i < count; i++) {
        uint32_t whole = verdict_bits(&verdicts[i]);
        values->numbers[i] = number_if(bits_outcome(whole) >= OUTCOME_OK, bits_score(whole));
    }
    return true;
}

const column score_column = {
    .name = "score", .type = COLUMN_NUMBER, .needs = NEEDS_OUTCOME_AND_SCORE, .compute = compute};
