/* How a report writes each tile. */
#pragma once

#include "tiles/sets/tile_set.h"

typedef struct {
    char bytes[TILE_NAME_CAPACITY + sizeof "[?]"];
    uint8_t size;
    bool is_plain; /* as base/escape.h defines that, wherever it stands */
} tile_text;

typedef struct {
    size_t longest;
    tile_text texts[2][TILE_SET_MAX_TILES + 1]; /* as itself and as a blank, by a tile as a key has it */
} tile_names;

/* `self` starts as zeros. Returns false if memory ran out. */
bool tile_names_init(tile_names *self, const tile_set *set);

enum { TILE_NAMES_SLACK = 8 };

/* Writes the tiles of a key, those in the bits of `blanks` as blanks, and returns the end. There must be room
 * for the longest name for each, and TILE_NAMES_SLACK more. Clears *is_plain unless all are plain. */
static inline char *tile_names_print(const tile_names *self, text tiles, uint64_t blanks, char *to,
                                     bool *is_plain) {
    bool all_plain = true;
    for (size_t place = 0; place < tiles.size; place++, blanks >>= 1) {
        const tile_text *name = &self->texts[blanks & 1][(uint8_t)tiles.data[place]];
        memcpy(to, name->bytes, TILE_NAMES_SLACK);
        if (name->size > TILE_NAMES_SLACK)
            memcpy(to, name->bytes, name->size);
        to += name->size;
        all_plain &= name->is_plain;
    }
    *is_plain &= all_plain;
    return to;
}
