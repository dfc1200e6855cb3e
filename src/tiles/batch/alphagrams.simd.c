#include "tiles/batch/alphagrams.h"

#include "tiles/batch/key_vectors.h"

/* A tile's place is the number of those that are lower, or equal and earlier. */
VECTOR_INLINE void sort_one_vector(const uint8_t *tiles, size_t size, uint8_t *restrict to) {
    vector all = vector_load(tiles);
    uint64_t inside = UINT64_MAX >> (MASK_BITS - size);
    uint8_t places[VECTOR_LANES];
    for (uint64_t i = 0, earlier = 0; i < size; i++, earlier = 2 * earlier + 1) {
        vector tile = vector_splat(tiles[i]);
        uint64_t not_higher = mask_bits(vector_equal(vector_min(all, tile), all)) & inside;
        places[i] = (uint8_t)bits_count(not_higher & (earlier | ~mask_bits(vector_equal(all, tile))));
    }
    /* Apart from that loop, so that no load waits for the address of a store. */
    for (size_t i = 0; i < size; i++)
        to[places[i]] = tiles[i];
}

/* Beyond one vector it is a counting sort, so that even the longest line takes linear time. */
static bool sort_long_key(const tile_key *key, tile_key *sorted, arena *storage) {
    const uint8_t *tiles = (const uint8_t *)key->apart.data;
    size_t size = key->apart.size;
    uint8_t *to = tile_key_prepare(sorted, size, storage);
    if (to == NULL)
        return false;
    if (size <= VECTOR_LANES) {
        sort_one_vector(tiles, size, to);
        return true;
    }
    uint32_t places[UINT8_MAX + 1];
    uint8_t kinds = 0;
    for (size_t i = 0; i < size; i++)
        kinds = tiles[i] > kinds ? tiles[i] : kinds;
    memset(places, 0, (kinds + 1U) * sizeof *places);
    for (size_t i = 0; i < size; i++)
        places[tiles[i]]++;
    for (uint32_t kind = 1, end = 0; kind <= kinds; kind++)
        places[kind] = end += places[kind];
    for (size_t i = 0; i < size; i++)
        to[--places[tiles[i]]] = tiles[i];
    return true;
}

static bool make(const tile_key *keys, const uint16_t *rows, size_t count, tile_key *sorted, arena *storage) {
    for (size_t first = 0; first < count; first += VECTOR_LANES) {
        vector columns[KEY_WIDTH];
        keys_load_columns(columns, keys, rows + first);
        uint64_t long_lanes = keys_long_lanes(columns) & lanes_in_use(count - first);
        keys_sort_tiles(columns);
        keys_store_columns(sorted + first, columns);
        for (; long_lanes != 0; long_lanes &= long_lanes - 1) {
            size_t i = first + bits_lowest(long_lanes);
            if (!sort_long_key(&keys[rows[i]], &sorted[i], storage))
                return false;
        }
    }
    return true;
}

const alphagram_maker VECTOR_SYMBOL(alphagram_maker) = {make};
