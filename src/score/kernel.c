/* Compiled once for each instruction set.
 *
 * Sixteen codes of each entry are transposed, so that vector i holds tile i of every entry. The tiles left
 * for position i are the bag's count, less one for each earlier position with the same tile. Lanes with one
 * left add its points, and the others take a blank. */
#include "score/kernel_codes.h"
#include "simd/places.h"

enum { POSITIONS = 16, LENGTH_CAP = 127, SCORE_CAP = 255 };

/* A merged pair leaves a hole, which like the positions beyond an entry's end holds 0xFF: it is never the
 * lowest code, and every table gives 0 for it. Returns the length in tiles. */
VECTOR_INLINE vector merge_pairs(const kernel_tables *tables, vector tiles[POSITIONS], vector length) {
    vector first[KERNEL_MOST_PAIRS];
    vector second[KERNEL_MOST_PAIRS];
    vector merged[KERNEL_MOST_PAIRS];
    size_t count = tables->pair_count;
    for (size_t pair = 0; pair < count; pair++) {
        first[pair] = vector_splat(tables->pairs[pair].first);
        second[pair] = vector_splat(tables->pairs[pair].second);
        merged[pair] = vector_splat(tables->pairs[pair].merged);
    }
    mask taken = vector_greater(length, length); /* by the pair before */
    UNROLLED
    for (size_t i = 0; i + 1 < POSITIONS; i++) {
        mask found = vector_greater(length, length);
        vector tile = tiles[i];
        for (size_t pair = 0; pair < count; pair++) {
            mask match =
                mask_and(vector_equal(tiles[i], first[pair]), vector_equal(tiles[i + 1], second[pair]));
            tile = vector_select(match, merged[pair], tile);
            found = mask_or(found, match);
        }
        tiles[i] = vector_fill(taken, tile);
        taken = mask_without(found, taken);
        length = vector_decrement(taken, length);
    }
    tiles[POSITIONS - 1] = vector_fill(taken, tiles[POSITIONS - 1]);
    return length;
}

/* Returns the points of the tiles that the bag has, and takes their number off *blanks. */
VECTOR_INLINE vector draw_tiles(const kernel_tables *tables, size_t rows, const vector tiles[POSITIONS],
                                vector *blanks) {
    twin_lookups lookups;
    twin_lookups_start(&lookups, &tables->tiles, tiles, KERNEL_SCORED_TILES);
    vector score = vector_splat(0);
    /* Going backwards, a tile's register is free once it has been scored. */
    UNROLLED
    for (size_t done = 0; done < KERNEL_SCORED_TILES; done++) {
        size_t i = KERNEL_SCORED_TILES - 1 - done;
        vector left;
        vector points;
        twin_lookups_take(&lookups, rows, i, &left, &points);
        UNROLLED
        for (size_t earlier = 0; earlier < i; earlier++)
            left = vector_optimizer_barrier(vector_decrement(vector_equal(tiles[i], tiles[earlier]), left));
        mask in_bag = vector_greater(left, vector_splat(0));
        score = vector_optimizer_barrier(vector_add_capped(score, vector_keep(in_bag, points)));
        *blanks = vector_optimizer_barrier(vector_decrement(in_bag, *blanks));
    }
    return score;
}

VECTOR_INLINE void store_verdicts(verdict *to, vector score, vector outcome, vector length) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    vector_store_quads(to, score, vector_splat(0), outcome, length);
#else
    vector_store_quads(to, vector_splat(0), score, outcome, length);
#endif
}

/* Scores VECTOR_LANES entries. Returns the lanes that need a second look. */
VECTOR_INLINE uint64_t score_group(const kernel_tables *tables, size_t rows, bool has_pairs,
                                   const uint8_t *codes, const uint32_t *start, vector characters,
                                   verdict *verdicts) {
    vector tiles[POSITIONS];
    vector_load_columns(tiles, codes, start);
    UNROLLED
    for (size_t i = 0; i < POSITIONS; i++)
        tiles[i] = vector_fill(vector_greater(vector_load(tables->ordinals[i]), characters), tiles[i]);
    vector length = has_pairs ? merge_pairs(tables, tiles, characters) : characters;
    vector lowest = vector_splat(LENGTH_CAP);
    UNROLLED
    for (size_t i = 0; i < POSITIONS; i++)
        lowest = vector_min(lowest, tiles[i]);

    vector blanks = length;
    vector score = draw_tiles(tables, rows, tiles, &blanks);
    score = vector_add_capped(score, vector_lookup(&tables->blank_points, 0, 1,
                                                   vector_min(blanks, vector_splat(KERNEL_SCORED_TILES))));

    mask unspellable = vector_greater(vector_splat(CODE_FIRST_TILE), lowest);
    vector outcome = vector_add(blanks, vector_splat(OUTCOME_OK));
    outcome = vector_select(vector_greater(blanks, vector_splat(tables->blanks)),
                            vector_splat(OUTCOME_NO_TILES), outcome);
    outcome = vector_select(vector_greater(length, vector_splat(tables->max_length)),
                            vector_splat(OUTCOME_TOO_LONG), outcome);
    outcome = vector_select(vector_greater(vector_splat(tables->min_length), length),
                            vector_splat(OUTCOME_TOO_SHORT), outcome);
    outcome = vector_select(unspellable, vector_splat(OUTCOME_BAD_CHAR), outcome);
    score = vector_keep(vector_greater(outcome, vector_splat(OUTCOME_NO_TILES)), score);
    store_verdicts(verdicts, score, outcome, vector_select(unspellable, vector_splat(0), length));

    /* The last position is not scored, which is enough if an entry that reaches it is too long. */
    uint8_t decided = tables->pair_count == 0 && tables->max_length <= KERNEL_SCORED_TILES
                          ? POSITIONS
                          : KERNEL_SCORED_TILES;
    mask doubtful =
        mask_or(vector_greater(vector_splat(CODE_BAD), lowest), vector_equal(score, vector_splat(SCORE_CAP)));
    mask unusual_length =
        mask_or(vector_greater(characters, vector_splat(decided)), vector_equal(characters, vector_splat(0)));
    return mask_bits(mask_or(doubtful, unusual_length));
}

/* Lists the entries that need a second look in `deferred`, and returns how many. */
VECTOR_INLINE size_t score_all(const kernel_tables *tables, size_t rows, bool has_pairs,
                               const coded_entries *coded, size_t count, kernel_space *space) {
    enum { USUAL_DOUBTS_PER_WORD = 4 };
    uint64_t doubtful[SLICE_ENTRIES / MASK_BITS] = {0};
    const uint8_t *codes = coded->codes;
    const uint32_t *start = coded->start;
    _Pragma("GCC unroll 1") for (size_t at = 0; at < count; at += VECTOR_LANES) doubtful[at / MASK_BITS] |=
        score_group(tables, rows, has_pairs, codes, start + at, vector_load(space->length + at),
                    space->verdicts + at)
        << at % MASK_BITS;
    /* Apart from that loop, so that no group waits for the results of the one before. */
    size_t doubts = 0;
    for (uint32_t first = 0; first < count; first += MASK_BITS) {
        uint64_t present = count - first < MASK_BITS ? (1ULL << (count - first)) - 1 : UINT64_MAX;
        doubts += bits_to_places(doubtful[first / MASK_BITS] & present, first, space->deferred + doubts,
                                 USUAL_DOUBTS_PER_WORD);
    }
    return doubts;
}

/* Each copy of the loop has its table size built in. */
static size_t score_with_fitting_tables(const kernel_tables *tables, const coded_entries *coded, size_t count,
                                        kernel_space *space) {
    if (!tables->by_column)
        return score_all(tables, TABLE_ROWS, true, coded, count, space);
    return tables->pair_count > 0 ? score_all(tables, 1, true, coded, count, space)
                                  : score_all(tables, 1, false, coded, count, space);
}

/* Whether any of an entry's codes is below `limit`. */
VECTOR_INLINE bool has_code_below(const uint8_t *codes, size_t length, uint8_t limit) {
    uint64_t found = 0;
    for (; length > VECTOR_LANES; length -= VECTOR_LANES, codes += VECTOR_LANES)
        found |= mask_bits(vector_greater(vector_splat(limit), vector_load(codes)));
    uint64_t last = mask_bits(vector_greater(vector_splat(limit), vector_load(codes)));
    return (found | last << (MASK_BITS - length)) != 0;
}

/* Settles what is common and cheap: long entries, and those with a space or hyphen inside. */
VECTOR_INLINE bool settle(const kernel_tables *tables, const uint8_t *codes, size_t length, verdict *result) {
    if (length == 0)
        return false;
    bool unspellable = has_code_below(codes, length, CODE_FIRST_FREE);
    bool plain = !has_code_below(codes, length, CODE_INNER) & (codes[0] != CODE_INNER) &
                 (codes[length - 1] != CODE_INNER);
    bool too_long = (tables->pair_count == 0) & (length > tables->max_length);
    *result = (verdict){.outcome = unspellable ? OUTCOME_BAD_CHAR : OUTCOME_TOO_LONG,
                        .length = (uint8_t)((length < UINT8_MAX ? length : UINT8_MAX) * !unspellable)};
    return plain & (unspellable | too_long);
}

/* The few accented entries of a slice that was not packed get one more group to themselves, which costs far
 * less than the general path. */
static void rescore_accented(const kernel_tables *tables, const slice *entries, kernel_space *space) {
    uint8_t codes[(VECTOR_LANES + 1) * POSITIONS] = {0};
    uint32_t start[VECTOR_LANES] = {0};
    uint8_t length[VECTOR_LANES] = {0};
    verdict verdicts[VECTOR_LANES];
    size_t count = space->deferred_count;
    for (uint32_t i = 0; i < count; i++) {
        text entry = slice_entry(entries, space->deferred[i]);
        start[i] = i * POSITIONS;
        length[i] = (uint8_t)(entry.size <= POSITIONS ? encode_one(tables, entry, codes + start[i]) : 0);
    }
    uint64_t doubtful = score_group(tables, 1, false, codes, start, vector_load(length), verdicts);
    space->deferred_count = 0;
    for (size_t i = 0; i < count; i++) {
        space->verdicts[space->deferred[i]] = verdicts[i];
        space->deferred[space->deferred_count] = space->deferred[i];
        space->deferred_count += doubtful >> i & 1;
    }
}

static bool score(const kernel_tables *tables, slice *entries, kernel_space *space) {
    coded_entries coded;
    if (!encode(tables, entries, space, &coded))
        return false;
    size_t count = entries->count;
    size_t padded = (count + MASK_BITS - 1) / MASK_BITS * MASK_BITS;
    for (size_t i = count; i < padded; i++)
        coded.start[i] = coded.end[i] = 0;
    const uint32_t *restrict start = coded.start;
    const uint32_t *restrict end = coded.end;
    uint8_t *restrict length = space->length;
    for (size_t i = 0; i < padded; i++)
        length[i] = (uint8_t)(end[i] - start[i] < LENGTH_CAP ? end[i] - start[i] : LENGTH_CAP);

    size_t doubts = score_with_fitting_tables(tables, &coded, count, space);
    size_t deferred = 0;
    for (size_t i = 0; i < doubts; i++) {
        uint32_t entry = space->deferred[i];
        space->deferred[deferred] = entry;
        deferred +=
            !settle(tables, coded.codes + start[entry], end[entry] - start[entry], &space->verdicts[entry]);
    }
    space->deferred_count = deferred;
    if (deferred > 0 && deferred <= VECTOR_LANES && coded.start == entries->start && tables->by_column &&
        tables->pair_count == 0)
        rescore_accented(tables, entries, space);
    return true;
}

static uint32_t count_below(const verdict *verdicts, size_t count, uint8_t limit) {
    uint32_t outcome_bits = verdict_bits(&(verdict){.outcome = UINT8_MAX});
    uint32_t limit_bits = verdict_bits(&(verdict){.outcome = limit});
    uint32_t found = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) found +=
        (int32_t)(verdict_bits(&verdicts[i]) & outcome_bits) < (int32_t)limit_bits;
    return found;
}

static void make_keys(const verdict *restrict verdicts, size_t count, unsigned floor,
                      verdict_keys *restrict made) {
    uint32_t all_bits = 0;
    int32_t shortfall = -1; /* negative unless a score reaches the floor */
    /* Whole words, since the compiler makes no vector code of a struct's members. */
    for (size_t i = 0; i < count; i++) {
        uint32_t whole = verdict_bits(&verdicts[i]);
        made->keys[i] = bits_key(whole);
        all_bits |= whole;
        shortfall &= (int32_t)bits_score(whole) - (int32_t)floor;
    }
    made->all_fit = bits_fit_key(all_bits);
    made->reaches_floor = shortfall >= 0;
}

const kernel VECTOR_SYMBOL(kernel) = {score, count_below, make_keys};
