#include "engine/summary/letter_counter.h"

#include "core/base/number.h"
#include "core/simd/places.h"
#include "engine/summary/weights.h"

/* Counts the entries that only apostrophes make bad_char, and lists the other bad_char entries. */
static size_t count_apostrophes(const entry_batch *batch, const uint64_t *weights, uint64_t *found,
                                uint32_t *others) {
    size_t count = batch->selected.count;
    const uint8_t *codes = batch->lowest_codes;
    uint8_t gathered[BATCH_CAPACITY];
    if (!entry_batch_is_all_selected(batch)) {
        for (size_t i = 0; i < count; i++)
            gathered[i] = codes[batch->selected.rows[i]];
        memset(gathered + count, 0, VECTOR_LANES);
        codes = gathered;
    }
    uint64_t apostrophes = 0;
    size_t listed = 0;
    for (uint32_t first = 0; first < count; first += VECTOR_LANES) {
        vector lowest = vector_load(codes + first);
        uint64_t present = lanes_in_use(count - first);
        apostrophes += bits_count(mask_bits(vector_equal(lowest, vector_splat(CODE_APOSTROPHE))) & present);
        uint64_t worse = mask_bits(vector_greater(vector_splat(CODE_APOSTROPHE), lowest)) & present;
        if (worse != 0)
            listed += bits_to_places(worse, first, others + listed, 4);
    }
    if (weights != NULL) {
        apostrophes = 0;
        for (size_t i = 0; i < count; i++)
            apostrophes += weights[i] & -(uint64_t)(codes[i] == CODE_APOSTROPHE);
    }
    *found += apostrophes;
    return listed;
}

static size_t count_bad_ascii(const kernel_tables *tables, const entry_batch *batch, const uint64_t *weights,
                              uint64_t counts[TABLE_SIZE], uint32_t *others) {
    const byte_table *ascii = &tables->ascii.single;
    size_t left = 0;
    for (size_t i = 0, listed = count_apostrophes(batch, weights, &counts['\''], others); i < listed; i++) {
        text entry = entry_batch_word(batch, batch->selected.rows[others[i]]);
        vector codes = vector_lookup(ascii, ' ' / TABLE_ROW, TABLE_ROWS, vector_load(entry.data));
        uint64_t last_lane = UINT64_C(1) << (VECTOR_LANES - 1);
        size_t at = bits_lowest(mask_bits(vector_greater(vector_splat(CODE_FIRST_TILE), codes)) | last_lane);
        uint8_t byte = (uint8_t)entry.data[at];
        uint8_t code = ascii->plain[byte];
        bool is_bad = (code == CODE_INNER) | (code == CODE_BAD) | (code == CODE_APOSTROPHE);
        bool stands_alone =
            (at + 1 == entry.size) | ((uint8_t)entry.data[at + 1] < 0x80); /* A mark could join it. */
        if ((at < entry.size) & is_bad & stands_alone)
            counts[byte] += weight_at(weights, others[i]);
        else
            others[left++] = others[i];
    }
    return left;
}

static void count_one_by_one(const tile_key *key, uint64_t weight, uint64_t *restrict uses) {
    text tiles = tile_key_content(key);
    for (size_t i = 0; i < tiles.size; i++)
        uses[(uint8_t)tiles.data[i]] += weight;
}

/* Few enough rows that no lane of a byte counter overflows. */
enum { ROUND_ROWS = UINT8_MAX * VECTOR_LANES / KEY_MAX_SHORT, TILES_TOGETHER = 9 };

/* A lane counts down from 0 for each match. */
VECTOR_INLINE uint32_t sum_of_matches(vector counter) {
    uint8_t lanes[VECTOR_LANES];
    vector_store(lanes, counter);
    uint16_t sum = 0;
    for (size_t i = 0; i < VECTOR_LANES; i++)
        sum = (uint16_t)(sum + (uint8_t)-lanes[i]);
    return sum;
}

/* Zeros follow the tiles, to fill the last vector. */
static void count_run_of_tiles(const uint8_t *tiles, size_t size, size_t set_size, uint64_t *uses) {
    for (size_t first = 1; first <= set_size; first += TILES_TOGETHER) {
        vector counters[TILES_TOGETHER];
        UNROLLED
        for (size_t i = 0; i < TILES_TOGETHER; i++)
            counters[i] = vector_splat(0);
        for (size_t at = 0; at < size; at += VECTOR_LANES) {
            vector here = vector_load(tiles + at);
            UNROLLED
            for (size_t i = 0; i < TILES_TOGETHER; i++)
                counters[i] = vector_optimizer_barrier(
                    vector_decrement(vector_equal(here, vector_splat((uint8_t)(first + i))), counters[i]));
        }
        UNROLLED
        for (size_t i = 0; i < TILES_TOGETHER; i++)
            if (first + i <= set_size)
                uses[first + i] += sum_of_matches(counters[i]);
    }
}

/* The keys' tiles are laid end to end, which leaves half as many bytes to compare with each tile of the set.
 */
static void count_round(const tile_key *keys, const uint16_t *rows, const verdict *verdicts, size_t count,
                        size_t set_size, uint64_t *uses) {
    uint32_t lengths[ROUND_ROWS];
    uint32_t all_lengths = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t whole = verdict_bits(&verdicts[i]);
        all_lengths |= lengths[i] = bits_outcome(whole) >= OUTCOME_OK ? bits_length(whole) : 0;
    }
    for (size_t i = 0; all_lengths > KEY_MAX_SHORT && i < count; i++) {
        if (lengths[i] > KEY_MAX_SHORT) {
            count_one_by_one(&keys[rows[i]], 1, uses);
            lengths[i] = 0;
        }
    }
    LINE_ALIGNED uint8_t tiles[ROUND_ROWS * KEY_MAX_SHORT + VECTOR_LANES];
    size_t size = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; size += lengths[i++])
        memcpy(tiles + size, &keys[rows[i]], KEY_WIDTH);
    memset(tiles + size, 0, VECTOR_LANES);
    count_run_of_tiles(tiles, size, set_size, uses);
}

static void count_tiles(const entry_batch *batch, const uint64_t *weights, size_t set_size, uint64_t *uses) {
    const uint16_t *rows = batch->selected.rows;
    size_t count = batch->selected.count;
    verdict spare[BATCH_ENTRIES];
    const verdict *verdicts = entry_batch_selected_verdicts(batch, spare);
    /* The comparisons grow with the set, and know nothing of weights. */
    if (weights == NULL && set_size <= 4 * (size_t)VECTOR_LANES)
        for (size_t first = 0; first < count; first += ROUND_ROWS)
            count_round(batch->keys, rows + first, verdicts + first, MIN(count - first, ROUND_ROWS), set_size,
                        uses);
    else
        for (size_t i = 0; i < count; i++)
            if (verdict_is_ok(verdicts[i]))
                count_one_by_one(&batch->keys[rows[i]], weight_at(weights, i), uses);
}

const letter_counter VECTOR_SYMBOL(letter_counter) = {count_bad_ascii, count_tiles};
