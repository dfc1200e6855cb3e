/* Tile by tile, ways[b] counts the draws so far that leave b places for blanks to fill. */
#include "tiles/score/combinations.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "tiles/batch/verdict.h"

typedef struct {
    size_t kinds;
    struct {
        uint8_t needed;
        tile_id id;
    } tiles[MAX_WORD_LENGTH + 1];
    size_t max_blanks;
} demand;

static void find_demand(demand *self, const tile_set *set, const tile_key *word) {
    uint8_t needed[TILE_SET_MAX_TILES] = {0};
    tile_id ids[MAX_WORD_LENGTH];
    size_t length = tile_key_to_ids(word, ids);
    size_t kinds = 0;
    for (size_t i = 0; i < length; i++)
        needed[ids[i]]++;
    for (size_t i = 0; i < length; i++) {
        self->tiles[kinds].needed = needed[ids[i]];
        self->tiles[kinds].id = ids[i];
        kinds += needed[ids[i]] > 0;
        needed[ids[i]] = 0;
    }
    self->kinds = kinds;
    self->max_blanks = MIN(set->blanks, length);
}

/* sum + left * right, or UINT64_MAX if it is more. */
static uint64_t add_product(uint64_t sum, uint64_t left, uint64_t right) {
    uint64_t product;
    return __builtin_mul_overflow(left, right, &product) || __builtin_add_overflow(sum, product, &sum)
               ? UINT64_MAX
               : sum;
}

static void fill_binomials(uint64_t *ways, size_t among) {
    memset(ways, 0, (BINOMIALS_MAX_CHOSEN + 1) * sizeof *ways);
    ways[0] = 1;
    for (size_t row = 0; row < among; row++)
        for (size_t chosen = BINOMIALS_MAX_CHOSEN; chosen > 0; chosen--)
            ways[chosen] = add_product(ways[chosen], ways[chosen - 1], 1);
}

bool binomials_init(binomials *self, const tile_set *set) {
    for (size_t id = 0; id < set->size; id++)
        fill_binomials(self->ways[id], set->tiles[id].count);
    fill_binomials(self->ways[TILE_SET_MAX_TILES], set->blanks);
    self->terms = calloc(set->size + 1, sizeof *self->terms);
    for (size_t copies = 0; self->terms != NULL && copies <= BINOMIALS_MAX_CHOSEN; copies++) {
        self->terms[0][copies][0] = 1;
        for (size_t id = 0; id < set->size; id++)
            for (size_t blanks = 0; blanks <= MIN(copies, BINOMIALS_MAX_TERMS - 1U); blanks++)
                self->terms[id + 1][copies][blanks] = (double)self->ways[id][copies - blanks];
    }
    return self->terms != NULL;
}

/* Returns UINT64_MAX if 64 bits or the table are not enough. */
static inline __attribute__((always_inline)) uint64_t count_small(const binomials *choices,
                                                                  const demand *word, size_t max_blanks) {
    uint64_t ways[BINOMIALS_MAX_CHOSEN + 1] = {1};
    if (max_blanks > BINOMIALS_MAX_CHOSEN)
        return UINT64_MAX;
    for (size_t kind = 0; kind < word->kinds; kind++) {
        size_t needed = word->tiles[kind].needed;
        const uint64_t *choose = choices->ways[word->tiles[kind].id];
        if (needed > BINOMIALS_MAX_CHOSEN)
            return UINT64_MAX;
#pragma GCC unroll 3
        for (size_t blanks = max_blanks + 1; blanks-- > 0;) {
            uint64_t sum = 0;
#pragma GCC unroll 3
            for (size_t here = 0; here <= blanks; here++)
                sum = add_product(sum, ways[blanks - here],
                                  choose[needed - MIN(here, needed)] * (here <= needed));
            ways[blanks] = sum;
        }
    }
    uint64_t total = 0;
    for (size_t blanks = 0; blanks <= max_blanks; blanks++)
        total = add_product(total, ways[blanks], choices->ways[TILE_SET_MAX_TILES][blanks]);
    return total;
}

static void add_big(limb *sum, const limb *ways, size_t among, size_t chosen) {
    limb term[BIG_MAX_LIMBS];
    if (chosen > among)
        return;
    memcpy(term, ways, sizeof term);
    for (size_t i = 0; i < chosen; i++)
        big_scale(term, among - i, i + 1, BIG_MAX_LIMBS);
    big_add(sum, term, BIG_MAX_LIMBS);
}

static void count_big(const tile_set *set, const demand *word, limb *total) {
    limb ways[MAX_WORD_LENGTH + 1][BIG_MAX_LIMBS] = {{1}};
    for (size_t kind = 0; kind < word->kinds; kind++) {
        size_t needed = word->tiles[kind].needed;
        for (size_t blanks = word->max_blanks + 1; blanks-- > 0;) {
            limb sum[BIG_MAX_LIMBS] = {0};
            for (size_t here = 0; here <= MIN(blanks, needed); here++)
                add_big(sum, ways[blanks - here], set->tiles[word->tiles[kind].id].count, needed - here);
            memcpy(ways[blanks], sum, sizeof sum);
        }
    }
    memset(total, 0, BIG_MAX_LIMBS * sizeof *total);
    for (size_t blanks = 0; blanks <= word->max_blanks; blanks++)
        add_big(total, ways[blanks], set->blanks, blanks);
}

size_t count_combinations(const binomials *choices, const tile_set *set, const tile_key *word, limb *result) {
    enum { USUAL_BLANKS = 2 }; /* for which the loops are unrolled */
    demand needs = {0};
    find_demand(&needs, set, word);
    uint64_t small = needs.max_blanks <= USUAL_BLANKS ? count_small(choices, &needs, USUAL_BLANKS)
                                                      : count_small(choices, &needs, needs.max_blanks);
    if (small < UINT64_MAX && small == (limb)small) {
        result[0] = (limb)small;
        return 1;
    }
    count_big(set, &needs, result);
    return big_used(result, BIG_MAX_LIMBS);
}

/* choose[k] becomes the number of ways to take k from `among`. */
static void fill_choices(double choose[MAX_WORD_LENGTH + 1], size_t among) {
    choose[0] = 1;
    for (size_t taken = 0; taken < MAX_WORD_LENGTH; taken++)
        choose[taken + 1] = taken < among ? choose[taken] * (double)(among - taken) / (double)(taken + 1) : 0;
}

/* The same sum as for one word, but each of its terms is the largest that any word of that length has. */
bool combinations_can_be_huge(const tile_set *set, size_t longest) {
    static const double ROUNDING = 1e-9;
    double most[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1] = {
        {1}}; /* by length, and by places left for blanks */
    double choose[MAX_WORD_LENGTH + 1];
    for (size_t id = 0; id < set->size; id++) {
        size_t in_bag = set->tiles[id].count;
        fill_choices(choose, in_bag);
        for (size_t length = longest; length > 0; length--) {
            for (size_t blanks = 0; blanks <= MIN(set->blanks, length); blanks++) {
                for (size_t needed = 1; needed <= MIN(length, in_bag + blanks); needed++) {
                    double ways = 0;
                    for (size_t here = needed - MIN(needed, in_bag); here <= MIN(blanks, needed); here++)
                        ways += most[length - needed][blanks - here] * choose[needed - here];
                    most[length][blanks] = MAX(most[length][blanks], ways);
                }
            }
        }
    }
    fill_choices(choose, set->blanks);
    for (size_t length = 1; length <= longest; length++) {
        double total = 0;
        for (size_t blanks = 0; blanks <= length; blanks++)
            total += most[length][blanks] * choose[blanks];
        if (total * (1 + ROUNDING) >= (double)COMBINATIONS_HUGE)
            return true;
    }
    return false;
}
