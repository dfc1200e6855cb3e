/* The keys of VECTOR_LANES rows, transposed: vector i holds tile i of every key, and the last holds the tags.
 * For files that are compiled once for each instruction set. The lanes of long keys hold nothing of use. */
#pragma once

#include "core/simd/vector.h"
#include "tiles/batch/entry_batch.h"

VECTOR_INLINE void keys_load_columns(vector columns[KEY_WIDTH], const tile_key *keys, const uint16_t *rows) {
    uint32_t start[VECTOR_LANES];
    for (size_t lane = 0; lane < VECTOR_LANES; lane++)
        start[lane] = rows[lane] * (uint32_t)KEY_WIDTH;
    __asm__("" : "+m"(start)); /* Loading each is quicker than taking it out of a vector. */
    vector_load_columns(columns, keys->bytes, start);
}

/* The same for keys that lie in a row, which is quicker. */
VECTOR_INLINE void keys_load_dense_columns(vector columns[KEY_WIDTH], const tile_key *keys) {
    uint32_t start[VECTOR_LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < VECTOR_LANES; lane++)
        start[lane] = lane * KEY_WIDTH;
    vector_load_columns(columns, keys->bytes, start);
}

/* Those of a batch's selection, from its place `first` on. */
VECTOR_INLINE void keys_load_selected(vector columns[KEY_WIDTH], const entry_batch *batch, size_t first) {
    if (entry_batch_is_all_selected(batch))
        keys_load_dense_columns(columns, batch->keys + first);
    else
        keys_load_columns(columns, batch->keys, batch->selected.rows + first);
}

/* Transposes them back. */
VECTOR_INLINE void keys_store_columns(tile_key *keys, vector columns[KEY_WIDTH]) {
    vector_transpose(columns);
    UNROLLED
    for (size_t i = 0; i < KEY_WIDTH; i++)
        vector_store_rows(keys[i].bytes, columns[i]);
}

/* The lanes that hold long keys, as bits. */
VECTOR_INLINE uint64_t keys_long_lanes(const vector columns[KEY_WIDTH]) {
    return mask_bits(vector_greater(columns[KEY_TAG], vector_splat(TAG_LONG_TILES - 1)));
}

/* Takes one off `count` for each copy of a tile. */
VECTOR_INLINE vector keys_subtract_copies(vector count, const vector columns[KEY_WIDTH], uint8_t subtracted) {
    vector compared = vector_splat(subtracted);
    UNROLLED
    for (size_t i = 0; i < KEY_MAX_SHORT; i++)
        count = vector_decrement(vector_equal(columns[i], compared), count);
    return count;
}

/* Puts each key's tiles in the set's order, with the shortest sorting network known for 15 inputs. */
VECTOR_INLINE void keys_sort_tiles(vector columns[KEY_WIDTH]) {
    static const uint8_t network[][2] = {
        {0, 13},  {1, 12}, {3, 14}, {4, 8},   {5, 6},   {7, 11}, {9, 10}, {0, 5},   {1, 7},   {2, 9},
        {3, 4},   {6, 13}, {8, 14}, {11, 12}, {0, 1},   {2, 3},  {4, 5},  {6, 8},   {7, 9},   {10, 11},
        {12, 13}, {0, 2},  {1, 3},  {4, 10},  {5, 11},  {6, 7},  {8, 9},  {12, 14}, {1, 2},   {3, 12},
        {4, 6},   {5, 7},  {8, 10}, {9, 11},  {13, 14}, {1, 4},  {2, 6},  {5, 8},   {7, 10},  {9, 13},
        {11, 14}, {2, 4},  {3, 6},  {9, 12},  {11, 13}, {3, 5},  {6, 8},  {7, 9},   {10, 12}, {3, 4},
        {5, 6},   {7, 8},  {9, 10}, {11, 12}, {6, 7},   {8, 9}};
    /* One less, the padding is the highest byte and stays at the end. */
    UNROLLED
    for (size_t i = 0; i < KEY_MAX_SHORT; i++)
        columns[i] = vector_add(columns[i], vector_splat(UINT8_MAX));
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(network); i++) {
        vector lower = vector_min(columns[network[i][0]], columns[network[i][1]]);
        columns[network[i][1]] = vector_max(columns[network[i][0]], columns[network[i][1]]);
        columns[network[i][0]] = lower;
    }
    UNROLLED
    for (size_t i = 0; i < KEY_MAX_SHORT; i++)
        columns[i] = vector_add(columns[i], vector_splat(1));
}
