/* What the tile filters share: their loop over vectors of transposed keys. */
#pragma once

#include "core/simd/places.h"
#include "engine/select/tile_filter.h"
#include "tiles/batch/key_vectors.h"

/* Short keys go to `test_lanes`, and the few long ones to `test_tiles`. */
VECTOR_INLINE void test_keys(const tile_filter *filter, const entry_batch *batch, bool *passes,
                             mask (*test_lanes)(const tile_filter *filter, const vector tiles[KEY_WIDTH]),
                             bool (*test_tiles)(const tile_filter *filter, text tiles)) {
    enum { USUAL_LONG_PER_VECTOR = 2 + VECTOR_LANES / 32 };
    uint32_t long_ones[BATCH_CAPACITY];
    size_t long_count = 0;
    for (size_t first = 0, count = batch->selected.count; first < count; first += VECTOR_LANES) {
        vector tiles[KEY_WIDTH];
        keys_load_selected(tiles, batch, first);
        mask passing =
            mask_and(test_lanes(filter, tiles), vector_greater(tiles[KEY_TAG], vector_splat(TAG_NONE)));
        vector_store(passes + first, vector_keep(passing, vector_splat(true)));
        long_count += bits_to_places(keys_long_lanes(tiles) & lanes_in_use(count - first), (uint32_t)first,
                                     long_ones + long_count, USUAL_LONG_PER_VECTOR);
    }
    // NOLINTBEGIN(clang-analyzer-core.uninitialized.ArraySubscript): it cannot count the bits that were
    // listed.
    for (const uint32_t *i = long_ones; i < long_ones + long_count; i++)
        passes[*i] = test_tiles(filter, tile_key_content(&batch->keys[batch->selected.rows[*i]]));
    // NOLINTEND(clang-analyzer-core.uninitialized.ArraySubscript)
}
