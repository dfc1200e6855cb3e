/* Tile by tile, ways[b] counts the draws so far that leave b places for blanks to fill. */
#include "score/combinations.h"

#include "base/number.h"
#include "score/verdict.h"

typedef struct {
    size_t kinds;
    struct {
        unsigned needed;
        unsigned in_bag;
    } tiles[LONGEST_WORD];
    size_t most_blanks;
} demand;

static demand demand_of(const tile_set *set, const spelling *word) {
    uint8_t kind_of[TILE_SET_MAX_TILES] = {0};
    demand self;
    self.kinds = 0;
    self.most_blanks = MIN(set->blanks, word->tiles.size);
    for (const tile_id *id = spelling_tiles(word); id < spelling_tiles(word) + word->tiles.size; id++) {
        if (kind_of[*id] == 0) {
            self.tiles[self.kinds].needed = 0;
            self.tiles[self.kinds].in_bag = set->tiles[*id].count;
            kind_of[*id] = (uint8_t)++self.kinds;
        }
        self.tiles[kind_of[*id] - 1].needed++;
    }
    return self;
}

/* Adds `ways` times the choices of `chosen` from `among`. Returns false if 64 bits do not hold it. */
static bool add_small(uint64_t *sum, uint64_t ways, size_t among, size_t chosen) {
    for (size_t i = 0; i < chosen && ways > 0; i++) {
        if (__builtin_mul_overflow(ways, among - i, &ways))
            return false;
        ways = i > 0 ? ways / (i + 1) : ways;
    }
    return !__builtin_add_overflow(*sum, ways, sum);
}

static bool count_small(const demand *word, size_t blanks_in_bag, uint64_t *total) {
    uint64_t ways[LONGEST_WORD + 1];
    memset(ways, 0, (word->most_blanks + 1) * sizeof *ways);
    ways[0] = 1;
    bool fits = true;
    for (size_t kind = 0; kind < word->kinds; kind++) {
        size_t needed = word->tiles[kind].needed;
        for (size_t blanks = word->most_blanks + 1; blanks-- > 0;) {
            uint64_t sum = 0;
            for (size_t here = 0; here <= MIN(blanks, needed); here++)
                fits &= add_small(&sum, ways[blanks - here], word->tiles[kind].in_bag, needed - here);
            ways[blanks] = sum;
        }
    }
    *total = 0;
    for (size_t blanks = 0; blanks <= word->most_blanks; blanks++)
        fits &= add_small(total, ways[blanks], blanks_in_bag, blanks);
    return fits;
}

static void add_big(limb *sum, const limb *ways, size_t among, size_t chosen) {
    limb term[BIG_MOST_LIMBS];
    if (chosen > among)
        return;
    memcpy(term, ways, sizeof term);
    for (size_t i = 0; i < chosen; i++)
        big_scale(term, among - i, i + 1, BIG_MOST_LIMBS);
    big_add(sum, term, BIG_MOST_LIMBS);
}

static void count_big(const demand *word, size_t blanks_in_bag, limb *total) {
    limb ways[LONGEST_WORD + 1][BIG_MOST_LIMBS] = {{1}};
    for (size_t kind = 0; kind < word->kinds; kind++) {
        size_t needed = word->tiles[kind].needed;
        for (size_t blanks = word->most_blanks + 1; blanks-- > 0;) {
            limb sum[BIG_MOST_LIMBS] = {0};
            for (size_t here = 0; here <= MIN(blanks, needed); here++)
                add_big(sum, ways[blanks - here], word->tiles[kind].in_bag, needed - here);
            memcpy(ways[blanks], sum, sizeof sum);
        }
    }
    memset(total, 0, BIG_MOST_LIMBS * sizeof *total);
    for (size_t blanks = 0; blanks <= word->most_blanks; blanks++)
        add_big(total, ways[blanks], blanks_in_bag, blanks);
}

size_t count_combinations(const tile_set *set, const spelling *word, limb *result) {
    demand needs = demand_of(set, word);
    uint64_t small = 0;
    if (count_small(&needs, set->blanks, &small) && small == (limb)small) {
        result[0] = (limb)small;
        return 1;
    }
    count_big(&needs, set->blanks, result);
    return big_used(result, BIG_MOST_LIMBS);
}
