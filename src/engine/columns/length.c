/* The number of an entry's tiles. */
#include "engine/columns/table.h"

static bool compute(const row_window *window, column_values *values) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    uint32_t any_capped = 0;
    for (size_t i = 0, count = window->count; i < count; i++) {
        uint32_t whole = verdict_bits(&verdicts[i]);
        values->numbers[i] = number_if(bits_outcome(whole) != OUTCOME_BAD_CHAR, bits_length(whole));
        any_capped |= bits_length(whole) == UINT8_MAX;
    }
    for (size_t i = 0; any_capped && i < window->count; i++)
        if (values->numbers[i] == UINT8_MAX)
            values->numbers[i] = entry_batch_length(window->batch, window->rows[i]);
    return true;
}

const column length_column = {
    .name = "length", .type = COLUMN_NUMBER, .needs = NEEDS_BATCH, .compute = compute};
