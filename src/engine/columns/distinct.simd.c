/* The number of different tiles in an entry. */
#include "engine/columns/table.h"
#include "tiles/batch/key_vectors.h"
#include "tiles/sets/tile_class.h"

static uint64_t count_in_long_key(const tile_key *key) {
    tile_class present = {0};
    for (size_t i = 0; i < key->apart.size; i++)
        tile_class_add(&present, (uint8_t)key->apart.data[i]);
    return tile_class_size(&present);
}

static bool compute(const row_window *window, column_values *values) {
    const tile_key *keys = window->batch->keys;
    for (size_t first = 0; first < window->count; first += VECTOR_LANES) {
        vector tiles[KEY_WIDTH];
        uint8_t counts[VECTOR_LANES];
        uint8_t tags[VECTOR_LANES];
        keys_load_columns(tiles, keys, window->rows + first);
        uint64_t long_lanes = keys_long_lanes(tiles) & lanes_in_use(window->count - first);
        vector_store(tags, tiles[KEY_TAG]);
        keys_sort_tiles(tiles);
        /* Once they are sorted, each kind has one last copy, which differs from what follows it. */
        tiles[KEY_TAG] = vector_splat(0);
        vector count = vector_splat(KEY_MAX_SHORT);
        UNROLLED
        for (size_t i = 0; i < KEY_MAX_SHORT; i++)
            count = vector_decrement(vector_equal(tiles[i], tiles[i + 1]), count);
        vector_store(counts, count);
        for (size_t lane = 0; lane < VECTOR_LANES; lane++)
            values->numbers[first + lane] = number_if(tags[lane] != TAG_NONE, counts[lane]);
        for (; long_lanes != 0; long_lanes &= long_lanes - 1) {
            size_t i = first + bits_lowest(long_lanes);
            values->numbers[i] = count_in_long_key(&keys[window->rows[i]]);
        }
    }
    return true;
}

VECTOR_COLUMN(distinct, compute, .type = COLUMN_NUMBER, .needs = NEEDS_KEYS)
