/* Table shuffles turn whole keys into text. Two-byte names are interleaved, and the zeros squeezed out. */
#include "core/simd/vector.h"
#include "engine/writers/tile_cells.h"

enum { SIMPLE_SLOT = 2 * KEY_WIDTH };

static void look_up(const byte_table *restrict table, const tile_key *keys, size_t count,
                    uint8_t *restrict to) {
    uint8_t without_tags[VECTOR_LANES];
    for (size_t lane = 0; lane < VECTOR_LANES; lane++)
        without_tags[lane] = lane % KEY_WIDTH == KEY_TAG ? 0 : UINT8_MAX;
    for (size_t at = 0; at < count * KEY_WIDTH; at += VECTOR_LANES)
        vector_store(to + at, vector_lookup(table, 0, TILE_TABLE_ROWS,
                                            vector_min(vector_load((const uint8_t *)keys + at),
                                                       vector_load(without_tags))));
}

static void join_bytes(const tile_printer *self, const uint8_t *first, const tile_key *keys, size_t count,
                       uint8_t *to, cells *out) {
    uint8_t second[WINDOW_ROWS * KEY_WIDTH];
    uint8_t both[WINDOW_ROWS * SIMPLE_SLOT + VECTOR_LANES];
    look_up(&self->second_bytes, keys, count, second);
    for (size_t i = 0; i < count * KEY_WIDTH; i++) {
        both[2 * i] = first[i];
        both[2 * i + 1] = second[i];
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t *slot = to + i * SIMPLE_SLOT;
        uint32_t size = 0;
        UNROLLED
        for (size_t at = 0; at < SIMPLE_SLOT; at += VECTOR_LANES) {
            vector bytes = vector_load(both + i * SIMPLE_SLOT + at);
            uint64_t kept = ~mask_bits(vector_equal(bytes, vector_splat(0))) & ALL_LANES & UINT32_MAX;
            vector_store_compressed(slot + size, bytes, kept, self->compress);
            size += bits_count(kept);
        }
        cell_set(out, i, (text){(const char *)slot, size});
    }
}

VECTOR_INLINE bool has_other_tile(const uint8_t *first_bytes) {
    return (mask_bits(vector_equal(vector_load(first_bytes), vector_splat(TILE_NOT_SIMPLE))) & UINT16_MAX) !=
           0;
}

/* Returns false unless every tile has a name of one byte, or if memory ran out. */
static bool print_long_key(const tile_printer *self, column_values *values, size_t i) {
    text tiles = tile_key_content(&values->keys[i]);
    char *to = self->has_two_byte_tiles || self->has_other_tiles
                   ? NULL
                   : arena_take(&values->storage, tiles.size + VECTOR_LANES);
    for (size_t at = 0; to != NULL && at < tiles.size; at += VECTOR_LANES)
        vector_store(to + at,
                     vector_lookup(&self->first_bytes, 0, TILE_TABLE_ROWS, vector_load(tiles.data + at)));
    cell_set(values->text, i, (text){to, tiles.size});
    return to != NULL;
}

static size_t print(const tile_printer *self, column_values *values, size_t count, uint16_t *others) {
    uint8_t *slots = arena_take(&values->storage,
                                count * (self->has_two_byte_tiles ? SIMPLE_SLOT : KEY_WIDTH) + VECTOR_LANES);
    if (slots == NULL)
        return SIZE_MAX;
    uint8_t own_first[WINDOW_ROWS * KEY_WIDTH + VECTOR_LANES];
    uint8_t *first = self->has_two_byte_tiles ? own_first : slots;
    uint8_t tags[WINDOW_ROWS];
    const tile_key *keys = values->keys;
    cells *restrict out = values->text;
    look_up(&self->first_bytes, keys, count, first);
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
        uint8_t tag = keys[i].bytes[KEY_TAG];
        __asm__("" : "+r"(tag)); /* Packing these into a vector is slower than storing each. */
        tags[i] = tag;
    }
    if (self->has_two_byte_tiles)
        join_bytes(self, first, keys, count, slots, out);
    else
        for (size_t i = 0; i < count; i++)
            cell_set(out, i, (text){(const char *)slots + i * KEY_WIDTH, tags[i] & KEY_MAX_SHORT});
    for (size_t i = 0; self->has_other_tiles && i < count; i++)
        tags[i] |= has_other_tile(first + i * KEY_WIDTH) ? TAG_LONG_TILES : 0;
    size_t other_count = 0;
    for (size_t start = 0; start < count; start += VECTOR_LANES) {
        uint64_t found =
            mask_bits(vector_greater(vector_load(tags + start), vector_splat(TAG_LONG_TILES - 1)));
        for (found &= lanes_in_use(count - start); found != 0; found &= found - 1)
            if (!print_long_key(self, values, start + bits_lowest(found)))
                others[other_count++] = (uint16_t)(start + bits_lowest(found));
    }
    return other_count;
}

const simple_tile_printer VECTOR_SYMBOL(simple_tile_printer) = {print};
