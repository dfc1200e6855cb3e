/* Each kind of tile is a polynomial, whose term b counts the draws of its copies when b of them are blanks.
 * The runs of the sorted key name the polynomials, and their product is worked out for several entries at
 * once. All terms are whole and none is negative, so a result below 2^53 is exact in doubles. */
#include "tiles/score/combinations.h"

#include "core/base/number.h"
#include "core/simd/reals.h"
#include "tiles/batch/key_vectors.h"

enum { TOGETHER = 2 * REAL_LANES, USUAL_TERMS = 3, RUNS = BINOMIALS_MAX_CHOSEN + 1 };

#define EXACT_LIMIT 0x1p53

/* For each position and lane, the place in `terms` of the run that ends there. Elsewhere it is that of no
 * copies, whose polynomial is 1. */
typedef struct {
    uint16_t places[KEY_MAX_SHORT][VECTOR_LANES];
} run_places;

VECTOR_INLINE void find_runs(const vector sorted[KEY_WIDTH], uint8_t last_tile, run_places *runs) {
    vector run = vector_splat(0);
    for (size_t position = 0; position < KEY_MAX_SHORT; position++) {
        uint8_t tiles[VECTOR_LANES];
        uint8_t copies[VECTOR_LANES];
        mask goes_on =
            position + 1 < KEY_MAX_SHORT ? vector_equal(sorted[position], sorted[position + 1]) : mask_none();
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
    reals products[2][BINOMIALS_MAX_TERMS] = {{(reals){0} + 1}, {(reals){0} + 1}};
    _Pragma("GCC unroll 1") for (size_t position = 0; position < KEY_MAX_SHORT; position++) {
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
static uint64_t count_in_doubles(const binomials *choices, const tile_set *set, const tile_key *keys,
                                 const uint16_t *rows, const uint16_t *places, size_t count,
                                 uint64_t *numbers) {
    vector columns[KEY_WIDTH];
    run_places runs;
    double results[VECTOR_LANES];
    keys_load_columns(columns, keys, rows);
    keys_sort_tiles(columns);
    find_runs(columns, (uint8_t)set->size, &runs);
    for (size_t first = 0; first < count; first += TOGETHER) {
        if (set->blanks < USUAL_TERMS)
            multiply_runs(choices, &runs, first, USUAL_TERMS, results + first);
        else
            multiply_runs(choices, &runs, first, BINOMIALS_MAX_TERMS, results + first);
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

static bool count_all(const binomials *choices, const tile_set *set, const tile_key *keys,
                      const uint16_t *rows, const uint16_t *places, size_t count, uint64_t *numbers) {
    bool any_huge = false;
    for (size_t first = 0; first < count; first += VECTOR_LANES) {
        uint64_t inexact = lanes_in_use(count - first);
        if (set->blanks < BINOMIALS_MAX_TERMS)
            inexact &= count_in_doubles(choices, set, keys, rows + first, places + first,
                                        MIN(count - first, VECTOR_LANES), numbers);
        for (; inexact != 0; inexact &= inexact - 1) {
            size_t i = first + bits_lowest(inexact);
            limb draws[BIG_MAX_LIMBS];
            uint64_t number = big_capped(draws, count_combinations(choices, set, &keys[rows[i]], draws));
            any_huge |= number > INT64_MAX;
            numbers[places[i]] = number > INT64_MAX ? COMBINATIONS_HUGE : number;
        }
    }
    return any_huge;
}

const combinations_counter VECTOR_SYMBOL(combinations_counter) = {count_all};
