/* A pattern is matched in all lanes at once, an element at a time. reached[n] marks the lanes whose first n
 * tiles fit the pattern so far. */
#include "engine/select/key_lanes.h"

VECTOR_INLINE void take_one_tile(mask reached[KEY_WIDTH], const vector tiles[KEY_WIDTH],
                                 const tile_class *among) {
    mask fits[KEY_MAX_SHORT];
    mask inverted = vector_equal(vector_splat(among->lists_the_others), vector_splat(true));
    UNROLLED
    for (size_t n = 0; n < KEY_MAX_SHORT; n++)
        fits[n] = mask_differ(vector_equal(tiles[n], vector_splat(among->listed[0])), inverted);
    for (size_t i = 1; i < among->listed_count; i++) {
        UNROLLED
        for (size_t n = 0; n < KEY_MAX_SHORT; n++)
            fits[n] = mask_differ(vector_equal(tiles[n], vector_splat(among->listed[i])), fits[n]);
    }
    UNROLLED
    for (size_t n = KEY_MAX_SHORT; n > 0; n--)
        reached[n] = mask_and(reached[n - 1], fits[n - 1]);
    reached[0] = mask_none();
}

VECTOR_INLINE mask test_lanes(const tile_filter *filter, const vector tiles[KEY_WIDTH]) {
    mask reached[KEY_WIDTH];
    UNROLLED
    for (size_t n = 0; n < KEY_WIDTH; n++)
        reached[n] = mask_none();
    reached[0] = vector_greater(tiles[KEY_TAG], vector_splat(TAG_NONE));
    for (const pattern_element *at = pattern_begin(&filter->items), *end = pattern_end(&filter->items);
         at < end; at++) {
        if (at->kind != ELEMENT_ANY_TILES) {
            take_one_tile(reached, tiles, &at->tiles);
            continue;
        }
        UNROLLED
        for (size_t n = 1; n < KEY_WIDTH; n++)
            reached[n] = mask_or(reached[n], reached[n - 1]);
    }
    mask matched = reached[KEY_MAX_SHORT];
    UNROLLED
    for (size_t n = 0; n < KEY_MAX_SHORT; n++)
        matched = mask_or(matched, mask_and(reached[n], vector_equal(tiles[n], vector_splat(0))));
    return matched;
}

static bool test_tiles(const tile_filter *filter, text tiles) {
    return pattern_matches(&filter->items, tiles);
}

static void test(const tile_filter *filter, const entry_batch *batch, bool *passes) {
    test_keys(filter, batch, passes, test_lanes, test_tiles);
}

const tile_tester VECTOR_SYMBOL(pattern_tester) = {test};
