/* What the tile filters share: their loop over vectors of transposed keys. */
#pragma once

#include "batch/key_vectors.h"
#include "select/tile_filter.h"

/* Short keys go to `test_lanes`, and the few long ones to `test_tiles`. */
VECTOR_INLINE void test_keys(const tile_filter *filter, const entry_batch *batch, bool *passes,
                             mask (*test_lanes)(const tile_filter *filter, const vector tiles[KEY_WIDTH]),
                             bool (*test_tiles)(const tile_filter *filter, text tiles)) {
    const uint16_t *rows = batch->selected.rows;
    for (size_t first = 0, count = batch->selected.count; first < count; first += VECTOR_LANES) {
        vector tiles[KEY_WIDTH];
        keys_load_selected(tiles, batch, first);
        mask passing =
            mask_and(test_lanes(filter, tiles), vector_greater(tiles[KEY_TAG], vector_splat(TAG_NONE)));
        vector_store(passes + first, vector_keep(passing, vector_splat(true)));
        for (uint64_t lanes = keys_long_lanes(tiles) & lanes_in_use(count - first); lanes != 0;
             lanes &= lanes - 1) {
            size_t i = first + bits_lowest(lanes);
            passes[i] = test_tiles(filter, tile_key_content(&batch->keys[rows[i]]));
        }
    }
}
