/* The number of draws from the bag that spell an entry.
 *
 * Each kind of tile is a polynomial, whose term b counts the draws of its copies when b of them are blanks.
 * The runs of the sorted key name the polynomials, and their product is worked out for several entries at
 * once. All terms are whole and none is negative, so a result below 2^53 is exact in doubles. */
#include "base/number.h"
#include "batch/key_vectors.h"
#include "columns/table.h"
#include "simd/reals.h"

enum { TOGETHER = 2 * REAL_LANES, USUAL_TERMS = 3, RUNS = BINOMIALS_MOST_CHOSEN + 1 };

#define EXACT_LIMIT 0x1p53

/* For each position and lane, the place in `terms` of the run that ends there. Elsewhere it is that of no
 * copies, whose polynomial is 1. */
typedef struct {
    uint16_t places[KEY_MOST_SHORT][VECTOR_LANES];
} run_places;

VECTOR_INLINE void find_runs(const vector sorted[KEY_WIDTH], uint8_t last_tile, run_places *runs) {
    vector run = vector_splat(0);
    for (size_t position = 0; position < KEY_MOST_SHORT; position++) {
        uint8_t tiles[VECTOR_LANES];
        uint8_t copies[VECTOR_LANES];
        mask goes_on = position + 1 < KEY_MOST_SHORT ? vector_equal(sorted[position], sorted[position + 1])
                                                     : mask_none();
        run = vector_add(run, vector_splat(1));
        /* The bytes of a long key are no tiles. */
        vector_store(tiles, vector_min(sorted[position], vector_splat(last_tile)));
        vector_store(copies, vector_select(goes_on, vector_splat(0), run));
        run = vector_keep(goes_on, run);
        for (size_t lane = 0; lane < VECTOR_LANES; lane++)
            runs->places[position][lane] =
                (uint16_t)((tiles[lane] * RUNS + copies[lane]) * BINOMIALS_TERMS_ROOM);
    }
}

/* One load takes two terms of a lane, and shuffles deal them to two vectors. */
VECTOR_INLINE void load_two_terms(const double *terms, const uint16_t *places, reals *factors) {
    real_pair lanes[REAL_LANES];
    UNROLLED
    for (size_t lane = 0; lane < REAL_LANES; lane++)
        memcpy(&lanes[lane], terms + places[lane], sizeof(real_pair));
    reals_transpose(lanes, factors);
}

VECTOR_INLINE void multiply_by(reals *product, const double *terms, const uint16_t *places,
                               size_t term_count) {
    reals factor[BINOMIALS_TERMS_ROOM];
    UNROLLED
    for (size_t term = 0; term < term_count; term += 2)
        load_two_terms(terms + term, places, factor + term);
    UNROLLED
    for (size_t term = term_count; term-- > 0;) {
        reals sum = product[0] * factor[term];
        UNROLLED
        for (size_t lower = 1; lower <= term; lower++)
            sum += product[lower] * factor[term - lower];
        product[term] = sum;
    }
}

/* Two vectors take turns, so that neither waits for its own last result. */
VECTOR_INLINE void multiply_runs(const binomials *choices, const run_places *runs, size_t first,
                                 size_t term_count, double *results) {
    reals products[2][BINOMIALS_MOST_TERMS] = {{(reals){0} + 1}, {(reals){0} + 1}};
    _Pragma("GCC unroll 1") for (size_t position = 0; position < KEY_MOST_SHORT; position++) {
        multiply_by(products[0], (const double *)choices->terms, runs->places[position] + first, term_count);
        multiply_by(products[1], (const double *)choices->terms, runs->places[position] + first + REAL_LANES,
                    term_count);
    }
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        reals total = {0};
        UNROLLED
        for (size_t blanks = 0; blanks < term_count; blanks++)
            total += products[half][blanks] * (double)(int64_t)choices->ways[TILE_SET_MAX_TILES][blanks];
        memcpy(results + half * REAL_LANES, &total, sizeof total);
    }
}

/* Puts the result for rows[i] in numbers[places[i]]. Returns the lanes for which it is not exact. */
static uint64_t count_in_doubles(const row_window *window, const uint16_t *rows, const uint16_t *places,
                                 size_t count, uint64_t *numbers) {
    const binomials *choices = &window->scorer->binomials;
    vector columns[KEY_WIDTH];
    run_places runs;
    double results[VECTOR_LANES];
    keys_load_columns(columns, window->batch->keys, rows);
    keys_sort_tiles(columns);
    find_runs(columns, (uint8_t)window->scorer->set.size, &runs);
    for (size_t first = 0; first < count; first += TOGETHER) {
        if (window->scorer->set.blanks < USUAL_TERMS)
            multiply_runs(choices, &runs, first, USUAL_TERMS, results + first);
        else
            multiply_runs(choices, &runs, first, BINOMIALS_MOST_TERMS, results + first);
    }
    uint64_t inexact = keys_long_lanes(columns);
    for (size_t lane = 0; lane < count; lane++) {
        if (__builtin_expect(results[lane] < EXACT_LIMIT, 1))
            numbers[places[lane]] = (uint64_t)(int64_t)results[lane];
        else
            inexact |= UINT64_C(1) << lane;
    }
    return inexact;
}

static bool count_exactly(const row_window *window, size_t i, column_values *values) {
    const tilesift_scorer *scorer = window->scorer;
    tile_id ids[LONGEST_WORD];
    limb draws[BIG_MOST_LIMBS];
    text word = {(const char *)ids, tile_key_to_ids(&window->batch->keys[window->rows[i]], ids)};
    size_t limbs = count_combinations(&scorer->binomials, &scorer->set, word, draws);
    values->numbers[i] = big_capped(draws, limbs);
    if (values->numbers[i] <= INT64_MAX)
        return true;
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
    for (size_t first = 0; first < count; first += VECTOR_LANES) {
        uint64_t inexact = lanes_in_use(count - first);
        if (window->scorer->set.blanks < BINOMIALS_MOST_TERMS)
            inexact &= count_in_doubles(window, rows + first, places + first,
                                        MIN(count - first, VECTOR_LANES), values->numbers);
        for (; inexact != 0; inexact &= inexact - 1)
            if (!count_exactly(window, places[first + bits_lowest(inexact)], values))
                return false;
    }
    return true;
}

VECTOR_COLUMN(combinations, compute, .type = COLUMN_NUMBER, .needs = NEEDS_KEYS)
