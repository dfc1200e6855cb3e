/* The number of draws from the bag that spell an entry. */
#include "core/simd/vector.h"
#include "engine/columns/table.h"

static bool print_huge(const row_window *window, size_t i, column_values *values) {
    const tilesift_scorer *scorer = window->scorer;
    limb draws[BIG_MAX_LIMBS];
    size_t limbs =
        count_combinations(&scorer->binomials, &scorer->set, &window->batch->keys[window->rows[i]], draws);
    values->numbers[i] = NUMBER_HUGE;
    values->scratch.size = 0;
    big_append(&values->scratch, draws, limbs);
    values->huge_digits[i] =
        (text){arena_copy(&values->storage, buffer_text(&values->scratch)), values->scratch.size};
    return values->huge_digits[i].data != NULL && !values->scratch.failed;
}

static bool compute(const row_window *window, column_values *values) {
    verdict spare[WINDOW_ROWS];
    const verdict *verdicts = row_window_verdicts(window, spare);
    uint16_t places[WINDOW_ROWS];
    uint16_t rows[WINDOW_ROWS + VECTOR_LANES] = {0};
    uint8_t is_ok[WINDOW_ROWS] = {0};
    for (size_t i = 0, all = window->count; i < all; i++)
        is_ok[i] = bits_outcome(verdict_bits(&verdicts[i])) >= OUTCOME_OK;
    size_t count = 0;
    for (size_t first = 0; first < window->count; first += VECTOR_LANES) {
        for (uint64_t lanes = mask_bits(vector_greater(vector_load(is_ok + first), vector_splat(0)));
             lanes != 0; lanes &= lanes - 1) {
            places[count] = (uint16_t)(first + bits_lowest(lanes));
            rows[count++] = window->rows[first + bits_lowest(lanes)];
        }
    }
    memset(values->numbers, UINT8_MAX, sizeof values->numbers); /* NUMBER_NONE */
    const tilesift_scorer *scorer = window->scorer;
    bool any_huge = VECTOR_SYMBOL(combinations_counter)
                        .count(&scorer->binomials, &scorer->set, window->batch->keys, rows, places, count,
                               values->numbers);
    for (size_t i = 0; any_huge && i < window->count; i++)
        if (values->numbers[i] == COMBINATIONS_HUGE && !print_huge(window, i, values))
            return false;
    return true;
}

VECTOR_COLUMN(combinations, compute, .type = COLUMN_NUMBER, .needs = NEEDS_KEYS)
