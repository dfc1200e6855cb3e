/* The filters that count an entry's tiles in classes. */
#include "engine/select/key_lanes.h"

/* The lanes can only count down, so they hold KEY_MAX_SHORT less the copies of the listed tiles. If those
 * are the other tiles and the padding, that is the number of members. */
VECTOR_INLINE vector count_unlisted(const vector tiles[KEY_WIDTH], const tile_class *among) {
    vector count = vector_splat(KEY_MAX_SHORT);
    for (size_t i = 0; i < among->listed_count; i++)
        count = keys_subtract_copies(count, tiles, among->listed[i]);
    return count;
}

/* For a long key. */
VECTOR_INLINE size_t count_members(const tile_class *among, text tiles) {
    size_t listed = 0;
    for (size_t at = 0; at < tiles.size; at += VECTOR_LANES) {
        mask found = mask_none();
        for (size_t i = 0; i < among->listed_count; i++)
            found =
                mask_or(found, vector_equal(vector_load(tiles.data + at), vector_splat(among->listed[i])));
        listed += bits_count(mask_bits(found) & lanes_in_use(tiles.size - at));
    }
    return among->lists_the_others ? tiles.size - listed : listed;
}

VECTOR_INLINE mask test_counts_in_lanes(const tile_filter *filter, const vector tiles[KEY_WIDTH]) {
    const count_limit *limits = BUFFER_ITEMS(count_limit, &filter->items);
    mask passing = vector_greater(tiles[KEY_TAG], vector_splat(TAG_NONE));
    for (size_t i = 0; i < BUFFER_COUNT(count_limit, &filter->items); i++) {
        if (limits[i].count.low > KEY_MAX_SHORT)
            return mask_none();
        uint8_t low = (uint8_t)limits[i].count.low;
        uint8_t high = (uint8_t)MIN(limits[i].count.high, KEY_MAX_SHORT);
        bool counts_members = limits[i].tiles.lists_the_others;
        passing = mask_and(passing, vector_within(count_unlisted(tiles, &limits[i].tiles),
                                                  counts_members ? low : (uint8_t)(KEY_MAX_SHORT - high),
                                                  counts_members ? high : (uint8_t)(KEY_MAX_SHORT - low)));
    }
    return passing;
}

static bool test_counts_in_tiles(const tile_filter *filter, text tiles) {
    const count_limit *limits = BUFFER_ITEMS(count_limit, &filter->items);
    for (size_t i = 0; i < BUFFER_COUNT(count_limit, &filter->items); i++)
        if (!range_holds(limits[i].count, count_members(&limits[i].tiles, tiles)))
            return false;
    return true;
}

/* Each limit is of one tile. Adding what is left of it gives the sum of the limits, less the tiles that they
 * take. */
VECTOR_INLINE mask test_supply_in_lanes(const tile_filter *filter, const vector tiles[KEY_WIDTH]) {
    const count_limit *limits = BUFFER_ITEMS(count_limit, &filter->items);
    vector untaken = vector_add(tiles[KEY_TAG], vector_splat((uint8_t)-TAG_SHORT_TILES));
    for (size_t i = 0; i < BUFFER_COUNT(count_limit, &filter->items); i++) {
        uint8_t supply = (uint8_t)MIN(limits[i].count.high, KEY_MAX_SHORT);
        vector left = keys_subtract_copies(vector_splat(supply), tiles, tile_class_first(&limits[i].tiles));
        left = vector_keep(vector_greater(left, vector_splat(0)), left);
        untaken = vector_add(untaken, vector_add(left, vector_splat((uint8_t)-supply)));
    }
    return vector_within(untaken, 0, (uint8_t)MIN(filter->spare, KEY_MAX_SHORT));
}

static bool test_supply_in_tiles(const tile_filter *filter, text tiles) {
    const count_limit *limits = BUFFER_ITEMS(count_limit, &filter->items);
    size_t untaken = tiles.size;
    for (size_t i = 0; i < BUFFER_COUNT(count_limit, &filter->items); i++) {
        size_t copies = count_members(&limits[i].tiles, tiles);
        untaken -= (size_t)MIN(copies, limits[i].count.high);
    }
    return untaken <= filter->spare;
}

static void test_counts(const tile_filter *filter, const entry_batch *batch, bool *passes) {
    test_keys(filter, batch, passes, test_counts_in_lanes, test_counts_in_tiles);
}

static void test_supply(const tile_filter *filter, const entry_batch *batch, bool *passes) {
    test_keys(filter, batch, passes, test_supply_in_lanes, test_supply_in_tiles);
}

const tile_tester VECTOR_SYMBOL(counts_tester) = {test_counts};
const tile_tester VECTOR_SYMBOL(supply_tester) = {test_supply};
