/* A pattern is matched in all lanes at once, an element at a time. reached[n] marks the lanes whose first n
 * tiles fit the pattern so far. */
#include "batch/key_vectors.h"
#include "select/vector_filters.h"
#include "tiles/pattern.h"

VECTOR_INLINE mask match_lanes(const vector tiles[KEY_WIDTH], text pattern) {
    mask reached[KEY_WIDTH];
    UNROLLED
    for (size_t n = 0; n < KEY_WIDTH; n++)
        reached[n] = mask_none();
    reached[0] = vector_greater(tiles[KEY_TAG], vector_splat(TAG_NONE));
    for (const char *element = pattern.data; element < text_end(pattern); element++) {
        if ((uint8_t)*element == PATTERN_ANY) {
            UNROLLED
            for (size_t n = 1; n < KEY_WIDTH; n++)
                reached[n] = mask_or(reached[n], reached[n - 1]);
            continue;
        }
        bool any_tile = (uint8_t)*element == PATTERN_ONE;
        vector compared = vector_splat(any_tile ? 0 : (uint8_t)((uint8_t)*element + 1));
        mask inverted = vector_equal(vector_splat(any_tile), vector_splat(true));
        UNROLLED
        for (size_t n = KEY_MOST_SHORT; n > 0; n--)
            reached[n] =
                mask_and(reached[n - 1], mask_differ(vector_equal(tiles[n - 1], compared), inverted));
        reached[0] = mask_none();
    }
    mask matched = reached[KEY_MOST_SHORT];
    UNROLLED
    for (size_t n = 0; n < KEY_MOST_SHORT; n++)
        matched = mask_or(matched, mask_and(reached[n], vector_equal(tiles[n], vector_splat(0))));
    return matched;
}

static void test(const entry_batch *batch, text pattern, bool *passes) {
    const uint16_t *rows = batch->selected.rows;
    for (size_t first = 0, count = batch->selected.count; first < count; first += VECTOR_LANES) {
        vector tiles[KEY_WIDTH];
        if (entry_batch_is_all_selected(batch))
            keys_load_dense_columns(tiles, batch->keys + first);
        else
            keys_load_columns(tiles, batch->keys, rows + first);
        vector_store(passes + first, vector_keep(match_lanes(tiles, pattern), vector_splat(true)));
        for (uint64_t lanes = keys_long_lanes(tiles) & lanes_in_use(count - first); lanes != 0;
             lanes &= lanes - 1) {
            size_t i = first + bits_lowest(lanes);
            passes[i] = pattern_matches(pattern, tile_key_content(&batch->keys[rows[i]]));
        }
    }
}

const match_filter VECTOR_SYMBOL(match_filter) = {test};
