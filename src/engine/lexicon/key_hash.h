/* Hashing keys. No stored file holds these values. */
#pragma once

#include "tiles/batch/tile_key.h"

/* Two multiplications spread a short key well enough, in half the time that xxHash takes. */
static inline uint64_t short_key_hash(const tile_key *key) {
    uint64_t first = key->halves[0] * 0x9E3779B97F4A7C15U;
    return (first ^ first >> 32 ^ key->halves[1]) * 0xBF58476D1CE4E5B9U;
}

uint64_t long_key_hash(const tile_key *key);

static inline uint64_t key_hash(const tile_key *key) {
    return __builtin_expect(tile_key_is_long(key), 0) ? long_key_hash(key) : short_key_hash(key);
}

/* The low bits choose the part, and the high ones the place in it. */
static inline size_t hash_part(uint64_t hash, size_t parts) {
    return (size_t)(uint16_t)hash * parts >> 16;
}
