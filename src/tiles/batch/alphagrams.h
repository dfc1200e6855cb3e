/* Putting the tiles of keys in the set's order. */
#pragma once

#include "core/simd/isa.h"
#include "tiles/batch/tile_key.h"

typedef struct {
    /* sorted[i] becomes the alphagram of keys[rows[i]], with long ones in `storage`. It goes on to a whole
     * vector of rows, which must be valid too. Returns false if memory ran out. */
    bool (*make)(const tile_key *keys, const uint16_t *rows, size_t count, tile_key *sorted, arena *storage);
} alphagram_maker;

ISA_DECLARE(alphagram_maker, alphagram_maker);
