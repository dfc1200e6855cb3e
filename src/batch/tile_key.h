/* An entry's tiles in 16 bytes. The one key is hashed, sorted on, and read by the columns and filters.
 *
 * A tile is its place in the set plus 1. Up to 15 of them stand in the key itself, padded with zeros, and the
 * last byte is a tag. A longer key points to its tiles. */
#pragma once

#include "base/arena.h"

enum { KEY_WIDTH = 16, KEY_MOST_SHORT = 15, KEY_TAG = 15 };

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
                                  : (text){(const char *)self->bytes, self->bytes[KEY_TAG] & KEY_MOST_SHORT};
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

/* Makes a key of `size` tiles, and returns where to put them; NULL if memory ran out. */
static inline uint8_t *tile_key_prepare(tile_key *self, size_t size, arena *storage) {
    if (size <= KEY_MOST_SHORT) {
        *self = (tile_key){0};
        self->bytes[KEY_TAG] = (uint8_t)(TAG_SHORT_TILES + size);
        return self->bytes;
    }
    uint8_t *tiles = arena_take(storage, size);
    tile_key_point_to(self, (text){(const char *)tiles, size}, TAG_LONG_TILES);
    return tiles;
}
