#include "engine/sort/encoders.h"

#include "core/base/byte_order.h"
#include "core/simd/vector.h"

static bool encode_numbers(bool descending, column_values *values, size_t count, uint8_t *restrict slots) {
    const uint64_t *restrict numbers = values->numbers;
    cells *restrict out = values->text;
    uint64_t inversion = descending ? UINT64_MAX : 0;
    /* This stays under 256 while every number has a one-byte key. NUMBER_NONE does, as the sums overflow. */
    uint64_t excess = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t first = (uint8_t)(numbers[i] + 1);
        excess |= (numbers[i] + 1) | (numbers[i] + (256 - SMALL_LIMIT));
        slots[i] = first == 0 ? NO_VALUE : first ^ (uint8_t)inversion;
        cell_set(out, i, (text){(const char *)slots + i, 1});
    }
    for (size_t i = 0; excess > UINT8_MAX && i < count; i++) {
        uint64_t number = numbers[i];
        uint8_t *slot = slots + i * KEY_SLOT;
        unsigned size = (unsigned)(71 - __builtin_clzll(number | 1)) / 8;
        uint8_t first = (uint8_t)((number < SMALL_LIMIT ? number + 1 : SMALL_LIMIT + size) ^ inversion);
        slot[0] = first | (uint8_t) - (number == NUMBER_NONE);
        big_endian_store(slot + 1, number << (64 - 8 * size) ^ inversion);
        cell_set(out, i, (text){(const char *)slot, 1 + (size & -(unsigned)(number + 1 > SMALL_LIMIT))});
    }
    return excess > INT64_MAX;
}

/* Tiles take only as many bits as the set needs, so that a radix sort gets far with each pass. A tile of 0
 * ends them. In descending order, each is taken from one more than the last tile. */
typedef struct {
    unsigned bits;
    uint64_t inversion;
    uint64_t addend;
} tile_coding;

/* Eight tiles as the highest 8 * `bits` bits of a word. */
VECTOR_INLINE uint64_t squeeze_tiles(tile_coding coding, uint64_t tiles) {
    tiles = (tiles ^ coding.inversion) + coding.addend;
    tiles = (tiles & 0x00FF00FF00FF00FF) | (tiles & 0xFF00FF00FF00FF00) >> (8 - coding.bits);
    tiles = (tiles & 0x0000FFFF0000FFFF) | (tiles & 0xFFFF0000FFFF0000) >> (16 - 2 * coding.bits);
    tiles = (tiles & 0x00000000FFFFFFFF) | (tiles & 0xFFFFFFFF00000000) >> (32 - 4 * coding.bits);
    return tiles << (64 - 8 * coding.bits);
}

VECTOR_INLINE uint32_t squeezed_size(tile_coding coding, uint32_t tiles) {
    return ((tiles + 1) * coding.bits + 7) / 8;
}

static bool encode_long_tiles(tile_coding coding, column_values *values, size_t i) {
    text tiles = tile_key_content(&values->keys[i]);
    uint8_t *to = arena_take(&values->storage, tiles.size + KEY_SLOT);
    cell_set(values->text, i, (text){(const char *)to, squeezed_size(coding, (uint32_t)tiles.size)});
    for (size_t done = 0; to != NULL && done <= tiles.size; done += 8, to += coding.bits) {
        uint64_t kept = tiles.size - done < 8 ? ~(UINT64_MAX >> 8 * (tiles.size - done)) : UINT64_MAX;
        big_endian_store(to, squeeze_tiles(coding, big_endian_word(tiles.data + done) & kept));
    }
    return to != NULL;
}

static bool encode_tiles(const tile_set *set, bool descending, column_values *values, size_t count,
                         uint8_t *restrict slots) {
    /* A tile of all ones is left for NO_VALUE. */
    tile_coding coding = {(unsigned)(64 - __builtin_clzll(set->size + 2)), descending ? UINT64_MAX : 0,
                          descending ? EACH_BYTE(set->size + 1) + 1 : 0};
    const tile_key *restrict keys = values->keys;
    cells *restrict out = values->text;
    uint64_t tags[WINDOW_ROWS];
    for (size_t i = 0; i < count; i++) {
        uint64_t later = byte_order_swap_unless(__ORDER_BIG_ENDIAN__, keys[i].halves[1]);
        tags[i] = later & UINT8_MAX;
        uint64_t first =
            squeeze_tiles(coding, byte_order_swap_unless(__ORDER_BIG_ENDIAN__, keys[i].halves[0]));
        uint64_t second = squeeze_tiles(coding, later - tags[i]);
        big_endian_store(slots + i * KEY_SLOT,
                         first | second >> 1 >> (8 * coding.bits - 1) | -(uint64_t)(tags[i] == TAG_NONE));
        big_endian_store(slots + i * KEY_SLOT + 8, second << (64 - 8 * coding.bits));
    }
    uint8_t tag_bytes[WINDOW_ROWS];
    for (size_t i = 0; i < count; i++) {
        tag_bytes[i] = (uint8_t)tags[i];
        cell_set(
            out, i,
            (text){(const char *)slots + i * KEY_SLOT, squeezed_size(coding, tag_bytes[i] & KEY_MAX_SHORT)});
    }
    for (size_t first = 0; first < count; first += VECTOR_LANES) {
        uint64_t lanes =
            mask_bits(vector_greater(vector_load(tag_bytes + first), vector_splat(TAG_LONG_TILES - 1)));
        for (lanes &= lanes_in_use(count - first); lanes != 0; lanes &= lanes - 1)
            if (!encode_long_tiles(coding, values, first + bits_lowest(lanes)))
                return false;
    }
    return true;
}

static void test_numbers(const uint64_t *restrict numbers, size_t count, uint64_t lowest, uint64_t span,
                         bool *restrict passes) {
    for (size_t i = 0; i < count; i++)
        passes[i] = numbers[i] - lowest < span;
}

const key_encoder VECTOR_SYMBOL(key_encoder) = {encode_numbers, encode_tiles, test_numbers};
