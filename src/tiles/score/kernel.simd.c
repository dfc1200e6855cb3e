/* Sixteen codes of each entry are transposed, so that vector i holds tile i of every entry. The tiles left
 * for position i are the bag's count, less one for each earlier position with the same tile. Lanes with one
 * left add its points, and the others take a blank. */
#include "core/base/number.h"
#include "core/simd/places.h"
#include "tiles/score/kernel_codes.h"

enum { POSITIONS = 16, LENGTH_CAP = 127, SCORE_CAP = 255 };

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
VECTOR_INLINE uint64_t score_group(const kernel_tables *tables, size_t rows, const uint8_t *codes,
                                   const uint32_t *start, vector length, verdict *verdicts,
                                   uint8_t *lowest_codes) {
    vector tiles[POSITIONS];
    vector_load_columns(tiles, codes, start);
    /* Positions beyond an entry's end hold 0xFF: it is never the lowest code, and every table gives 0 for it.
     */
    UNROLLED
    for (size_t i = 0; i < POSITIONS; i++)
        tiles[i] = vector_fill(vector_greater(vector_load(tables->ordinals[i]), length), tiles[i]);
    vector lowest = vector_splat(LENGTH_CAP);
    UNROLLED
    for (size_t i = 0; i < POSITIONS; i++)
        lowest = vector_min(lowest, tiles[i]);
    vector_store(lowest_codes, lowest);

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
    uint8_t decided = tables->max_length <= KERNEL_SCORED_TILES ? POSITIONS : KERNEL_SCORED_TILES;
    mask doubtful =
        mask_or(vector_greater(vector_splat(CODE_BAD), lowest), vector_equal(score, vector_splat(SCORE_CAP)));
    mask unusual_length =
        mask_or(vector_greater(length, vector_splat(decided)), vector_equal(length, vector_splat(0)));
    return mask_bits(mask_or(doubtful, unusual_length));
}

/* Each copy of the loop has its table size built in. */
VECTOR_INLINE void score_groups(const kernel_tables *tables, size_t rows, const uint8_t *codes,
                                const uint32_t *start, const uint8_t *length, size_t count, verdict *verdicts,
                                uint8_t *lowest_codes, uint64_t *doubtful) {
    _Pragma("GCC unroll 1") for (size_t at = 0; at < count; at += VECTOR_LANES) doubtful[at / MASK_BITS] |=
        score_group(tables, rows, codes, start + at, vector_load(length + at), verdicts + at,
                    lowest_codes + at)
        << at % MASK_BITS;
}

/* Lists the places of the entries that need a second look in `doubts`, and returns how many. */
static size_t score_all(const kernel_tables *tables, const uint8_t *codes, const uint32_t *start,
                        const uint8_t *length, size_t count, verdict *verdicts, uint8_t *lowest_codes,
                        uint32_t *doubts) {
    enum { USUAL_DOUBTS_PER_WORD = 4 };
    uint64_t doubtful[BATCH_ENTRIES / MASK_BITS] = {0};
    if (tables->by_column)
        score_groups(tables, 1, codes, start, length, count, verdicts, lowest_codes, doubtful);
    else
        score_groups(tables, TABLE_ROWS, codes, start, length, count, verdicts, lowest_codes, doubtful);
    /* Apart from that loop, so that no group waits for the results of the one before. */
    size_t found = 0;
    for (uint32_t first = 0; first < count; first += MASK_BITS) {
        uint64_t present = count - first < MASK_BITS ? (1ULL << (count - first)) - 1 : UINT64_MAX;
        found += bits_to_places(doubtful[first / MASK_BITS] & present, first, doubts + found,
                                USUAL_DOUBTS_PER_WORD);
    }
    return found;
}

/* Whether any of an entry's codes is below `limit`. */
VECTOR_INLINE bool has_code_below(const uint8_t *codes, size_t length, uint8_t limit) {
    uint64_t found = 0;
    for (; length > VECTOR_LANES; length -= VECTOR_LANES, codes += VECTOR_LANES)
        found |= mask_bits(vector_greater(vector_splat(limit), vector_load(codes)));
    uint64_t last = mask_bits(vector_greater(vector_splat(limit), vector_load(codes)));
    return (found | last << (MASK_BITS - length)) != 0;
}

/* Rejects what is common and cheap to tell: long entries, and those with a space or hyphen inside. */
VECTOR_INLINE bool reject_without_spelling(const kernel_tables *tables, const uint8_t *codes, size_t length,
                                           verdict *result, uint8_t *lowest_code) {
    if (length == 0 || length >= UINT8_MAX)
        return false;
    bool unspellable = has_code_below(codes, length, CODE_FIRST_TILE);
    bool plain = !has_code_below(codes, length, CODE_INNER) & (codes[0] != CODE_INNER) &
                 (codes[length - 1] != CODE_INNER);
    *result = (verdict){.outcome = unspellable ? OUTCOME_BAD_CHAR : OUTCOME_TOO_LONG,
                        .length = (uint8_t)(length * !unspellable)};
    *lowest_code =
        has_code_below(codes, length, CODE_APOSTROPHE) ? CODE_DEFER : CODE_FIRST_TILE - unspellable;
    return plain & (unspellable | (length > tables->max_length));
}

/* The few accented entries of a batch that was encoded as ASCII are encoded again one by one, and scored in
 * groups of their own. That costs far less than the general path. */
static void rescore_accented(const kernel_tables *tables, entry_batch *batch, uint8_t *codes,
                             kernel_space *space) {
    size_t still_deferred = 0;
    for (size_t first = 0; first < space->deferred_count; first += VECTOR_LANES) {
        uint32_t start[VECTOR_LANES] = {0};
        uint8_t length[VECTOR_LANES] = {0};
        verdict verdicts[VECTOR_LANES];
        uint8_t lowest_codes[VECTOR_LANES];
        uint32_t doubts[2 * VECTOR_LANES];
        uint32_t *rows = space->deferred + first;
        size_t count = MIN(space->deferred_count - first, VECTOR_LANES);
        for (size_t i = 0; i < count; i++) {
            text word = entry_batch_word(batch, rows[i]);
            start[i] = batch->words.start[rows[i]];
            length[i] = (uint8_t)(word.size <= POSITIONS ? encode_one(tables, word, codes + start[i]) : 0);
        }
        size_t doubt_count = score_all(tables, codes, start, length, count, verdicts, lowest_codes, doubts);
        for (size_t i = 0; i < count; i++) {
            batch->verdicts[rows[i]] = verdicts[i];
            batch->lowest_codes[rows[i]] = lowest_codes[i];
        }
        for (size_t i = 0; i < doubt_count; i++)
            space->deferred[still_deferred++] = rows[doubts[i]];
    }
    space->deferred_count = still_deferred;
}

static __attribute__((noinline)) void translate_codes(const kernel_tables *restrict tables,
                                                      const uint8_t *restrict codes, size_t size,
                                                      uint8_t *restrict tiles) {
    _Pragma("GCC unroll 2") for (size_t at = 0; at < size; at += VECTOR_LANES)
        vector_translate(&tables->key_tiles, CODE_FIRST_TILE / TABLE_ROW, codes + at, tiles + at);
}

/* All the codes become tiles in one pass. A short key is then a masked copy, and a long one points to them.
 */
static bool make_keys(const kernel_tables *restrict tables, const coded_entries *coded,
                      entry_batch *restrict batch) {
    typedef uint8_t key_bytes __attribute__((vector_size(KEY_WIDTH), aligned(1), may_alias));
    uint8_t *restrict tiles = arena_take(&batch->long_keys, coded->size + VECTOR_LANES);
    if (tiles == NULL)
        return false;
    translate_codes(tables, coded->codes, coded->size, tiles);
    /* With its last byte set first, a key takes its tag from the same mask. */
    key_bytes last_byte = {0};
    last_byte[KEY_TAG] = UINT8_MAX;
    const key_bytes *masks = (const key_bytes *)tables->key_masks;
    const uint32_t *start = coded->spans->start;
    _Pragma("GCC unroll 4") for (size_t row = 0, count = batch->count; row < count; row++) {
        size_t length = batch->verdicts[row].length;
        const uint8_t *first = tiles + start[row];
        if (__builtin_expect(length <= KEY_MAX_SHORT, 1))
            *(key_bytes *)batch->keys[row].bytes = (*(const key_bytes *)first | last_byte) & masks[length];
        else
            tile_key_point_to(&batch->keys[row], (text){(const char *)first, length}, TAG_LONG_TILES);
    }
    return true;
}

static bool score(const kernel_tables *tables, entry_batch *batch, bool with_keys, kernel_space *space) {
    coded_entries coded;
    if (!encode(tables, batch, space, &coded))
        return false;
    size_t count = batch->count;
    size_t padded = (count + MASK_BITS - 1) / MASK_BITS * MASK_BITS;
    for (size_t i = count; i < padded; i++)
        coded.spans->start[i] = coded.spans->end[i] = 0;
    const uint32_t *restrict start = coded.spans->start;
    const uint32_t *restrict end = coded.spans->end;
    uint8_t *restrict length = space->length;
    for (size_t i = 0; i < padded; i++)
        length[i] = (uint8_t)(end[i] - start[i] < LENGTH_CAP ? end[i] - start[i] : LENGTH_CAP);

    size_t doubts = score_all(tables, coded.codes, start, length, count, batch->verdicts, batch->lowest_codes,
                              space->deferred);
    size_t deferred = 0;
    for (size_t i = 0; i < doubts; i++) {
        uint32_t row = space->deferred[i];
        space->deferred[deferred] = row;
        deferred += !reject_without_spelling(tables, coded.codes + start[row], end[row] - start[row],
                                             &batch->verdicts[row], &batch->lowest_codes[row]);
    }
    space->deferred_count = deferred;
    if (coded.spans == &batch->words)
        rescore_accented(tables, batch, coded.codes, space);
    return !with_keys || make_keys(tables, &coded, batch);
}

static uint32_t count_below(const verdict *verdicts, size_t count, uint8_t limit) {
    uint32_t outcome_bits = verdict_bits(&(verdict){.outcome = UINT8_MAX});
    uint32_t limit_bits = verdict_bits(&(verdict){.outcome = limit});
    uint32_t found = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) found +=
        (int32_t)(verdict_bits(&verdicts[i]) & outcome_bits) < (int32_t)limit_bits;
    return found;
}

static void find_bins(const verdict *restrict verdicts, size_t count, unsigned floor,
                      verdict_bins *restrict made) {
    uint32_t all_bits = 0;
    int32_t shortfall = -1; /* negative unless a score reaches the floor */
    /* Whole words, since the compiler makes no vector code of a struct's members. */
    for (size_t i = 0; i < count; i++) {
        uint32_t whole = verdict_bits(&verdicts[i]);
        made->bins[i] = bits_bin(whole);
        all_bits |= whole;
        shortfall &= (int32_t)bits_score(whole) - (int32_t)floor;
    }
    made->all_fit = bits_fit_bin(all_bits);
    made->reaches_floor = shortfall >= 0;
}

const kernel VECTOR_SYMBOL(kernel) = {score, count_below, find_bins};
