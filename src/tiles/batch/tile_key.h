/* An entry's tiles in 16 bytes. The one key is hashed, sorted on, and read by the columns and filters.
 *
 * A tile is its place in the set plus 1. Up to 15 of them stand in the key itself, padded with zeros, and the
 * last byte is a tag. A longer key points to its tiles. */
#pragma once

#include "core/base/arena.h"
#include "core/base/byte_order.h"

enum { KEY_WIDTH = 16, KEY_MAX_SHORT = 15, KEY_TAG = 15 };

/* The tag of a short key includes its size. */
enum {
    TAG_NONE = 0, /* all zeros: the entry cannot be spelled */
    TAG_SHORT_TILES = 0x10,
    TAG_SHORT_TEXT = 0x20, /* the text kinds occur only in word sets, for what cannot be spelled */
    TAG_LONG_TILES = 0x30,
    TAG_LONG_TEXT = 0x31
};

typedef union {
    uint8_t bytes[KEY_WIDTH];
    uint64_t halves[2];
    struct {
        union {
            const char *data;
            uint64_t padding;
        };
        uint32_t size;
        uint8_t check[3]; /* zeros, but for a word set's use */
    } apart;
} tile_key;

static inline bool tile_key_is_long(const tile_key *self) {
    return self->bytes[KEY_TAG] >= TAG_LONG_TILES;
}

/* The tiles, or the text. They may lie within the key. */
static inline text tile_key_content(const tile_key *self) {
    return tile_key_is_long(self) ? (text){self->apart.data, self->apart.size}
                                  : (text){(const char *)self->bytes, self->bytes[KEY_TAG] & KEY_MAX_SHORT};
}

/* Writes each tile's place in the set, and returns how many there are. */
static inline size_t tile_key_to_ids(const tile_key *self, uint8_t *ids) {
    text tiles = tile_key_content(self);
    for (size_t i = 0; i < tiles.size; i++)
        ids[i] = (uint8_t)((uint8_t)tiles.data[i] - 1);
    return tiles.size;
}

/* Borrows `content`. */
static inline void tile_key_point_to(tile_key *self, text content, uint8_t tag) {
    *self = (tile_key){0};
    self->apart.data = content.data;
    self->apart.size = (uint32_t)content.size;
    self->bytes[KEY_TAG] = tag;
}

/* The next four take tiles as a key has them, and read 16 bytes even of fewer. */

/* One half of the first 16 bytes, with zeros from `size` on. */
static inline uint64_t tiles_half(const void *tiles, size_t size, size_t half) {
    static const uint8_t window[2 * KEY_WIDTH] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                  255, 255, 255, 255, 255, 255, 255, 255};
    uint64_t bytes;
    uint64_t kept;
    memcpy(&bytes, (const char *)tiles + half * sizeof bytes, sizeof bytes);
    memcpy(&kept, window + KEY_WIDTH - size + half * sizeof kept, sizeof kept);
    return bytes & kept;
}

/* A long key borrows the tiles. */
static inline tile_key tile_key_of(text tiles) {
    tile_key key;
    if (__builtin_expect(tiles.size > KEY_MAX_SHORT, 0)) {
        tile_key_point_to(&key, tiles, TAG_LONG_TILES);
        return key;
    }
    key.halves[0] = tiles_half(tiles.data, tiles.size, 0);
    key.halves[1] = tiles_half(tiles.data, tiles.size, 1) |
                    byte_order_swap_unless(__ORDER_BIG_ENDIAN__, TAG_SHORT_TILES + tiles.size);
    return key;
}

/* Whether `other` starts with `tiles`. */
static inline bool tiles_equal(text tiles, const void *other) {
    if (__builtin_expect(tiles.size > KEY_WIDTH, 0))
        return memcmp(tiles.data, other, tiles.size) == 0;
    return ((tiles_half(tiles.data, tiles.size, 0) ^ tiles_half(other, tiles.size, 0)) |
            (tiles_half(tiles.data, tiles.size, 1) ^ tiles_half(other, tiles.size, 1))) == 0;
}

/* It may write 16 bytes too. Returns the end. */
static inline char *tiles_copy(char *to, text tiles) {
    if (__builtin_expect(tiles.size > KEY_WIDTH, 0))
        memcpy(to, tiles.data, tiles.size);
    else
        memcpy(to, tiles.data, KEY_WIDTH);
    return to + tiles.size;
}

/* In the set's order. Both are keys of tiles. */
static inline bool tile_key_precedes(const tile_key *left, const tile_key *right) {
    if (!tile_key_is_long(left) && !tile_key_is_long(right)) {
        size_t deciding = left->halves[0] == right->halves[0];
        return big_endian_word(&left->halves[deciding]) < big_endian_word(&right->halves[deciding]);
    }
    text first = tile_key_content(left);
    text second = tile_key_content(right);
    int order = memcmp(first.data, second.data, first.size < second.size ? first.size : second.size);
    return order != 0 ? order < 0 : first.size < second.size;
}

/* Makes a key of `size` tiles, and returns where to put them; NULL if memory ran out. */
static inline uint8_t *tile_key_prepare(tile_key *self, size_t size, arena *storage) {
    if (size <= KEY_MAX_SHORT) {
        *self = (tile_key){0};
        self->bytes[KEY_TAG] = (uint8_t)(TAG_SHORT_TILES + size);
        return self->bytes;
    }
    uint8_t *tiles = arena_take(storage, size);
    tile_key_point_to(self, (text){(const char *)tiles, size}, TAG_LONG_TILES);
    return tiles;
}
