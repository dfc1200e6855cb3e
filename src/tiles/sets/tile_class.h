/* A class of tiles, such as the vowels. Each tile is written as a key has it: its place in the set plus 1. */
#pragma once

#include "tiles/sets/tile_set.h"

enum { TILE_CLASS_WORDS = 4 };

/* Zeroed, it is empty. */
typedef struct {
    uint64_t bits[TILE_CLASS_WORDS];
    /* What vector code compares with: the members, or if that is fewer, the other tiles and the padding 0. */
    bool lists_the_others;
    uint8_t listed_count;
    uint8_t listed[TILE_SET_MAX_TILES / 2 + 1];
} tile_class;

static inline bool tile_class_has(const tile_class *self, uint8_t member) {
    return self->bits[member / 64] >> member % 64 & 1;
}

static inline void tile_class_add(tile_class *self, uint8_t member) {
    self->bits[member / 64] |= UINT64_C(1) << member % 64;
}

/* Call after adding the members. The set has `tile_count` tiles. */
void tile_class_finish(tile_class *self, size_t tile_count);
tile_class tile_class_of_all(size_t tile_count);

size_t tile_class_size(const tile_class *self);
/* 0 if it is empty. */
uint8_t tile_class_first(const tile_class *self);
bool tile_class_includes(const tile_class *self, const tile_class *part);
bool tile_class_overlaps(const tile_class *self, const tile_class *other);
