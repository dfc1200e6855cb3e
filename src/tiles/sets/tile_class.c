#include "tiles/sets/tile_class.h"

void tile_class_finish(tile_class *self, size_t tile_count) {
    self->lists_the_others = 2 * tile_class_size(self) > tile_count + 1;
    self->listed_count = 0;
    for (size_t member = 0; member <= tile_count; member++)
        if (tile_class_has(self, (uint8_t)member) != self->lists_the_others)
            self->listed[self->listed_count++] = (uint8_t)member;
}

tile_class tile_class_of_all(size_t tile_count) {
    tile_class all = {0};
    for (size_t member = 1; member <= tile_count; member++)
        tile_class_add(&all, (uint8_t)member);
    tile_class_finish(&all, tile_count);
    return all;
}

size_t tile_class_size(const tile_class *self) {
    size_t size = 0;
    for (size_t word = 0; word < TILE_CLASS_WORDS; word++)
        size += (size_t)__builtin_popcountll(self->bits[word]);
    return size;
}

uint8_t tile_class_first(const tile_class *self) {
    for (int word = 0; word < TILE_CLASS_WORDS; word++)
        if (self->bits[word] != 0)
            return (uint8_t)(64 * word + __builtin_ctzll(self->bits[word]));
    return 0;
}

bool tile_class_includes(const tile_class *self, const tile_class *part) {
    uint64_t outside = 0;
    for (size_t word = 0; word < TILE_CLASS_WORDS; word++)
        outside |= part->bits[word] & ~self->bits[word];
    return outside == 0;
}

bool tile_class_overlaps(const tile_class *self, const tile_class *other) {
    uint64_t shared = 0;
    for (size_t word = 0; word < TILE_CLASS_WORDS; word++)
        shared |= self->bits[word] & other->bits[word];
    return shared != 0;
}
