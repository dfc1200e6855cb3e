#include "game/model/bag.h"

#include "core/base/hash.h"

/* SplitMix64. Against 2^64, the remainder's bias is far too small to matter. */
static size_t random_below(bag *self, size_t limit) {
    self->random += 0x9E3779B97F4A7C15U;
    return (size_t)(hash_mix(self->random) % limit);
}

bool bag_fill(bag *self, const tile_set *set, uint64_t seed, tilesift_error *error) {
    self->random = seed;
    self->pieces.size = 0;
    for (unsigned id = 0; id <= set->size; id++) {
        piece added = id < set->size ? piece_of(id, false) : PIECE_BLANK;
        for (unsigned copy = 0; copy < (id < set->size ? set->tiles[id].count : set->blanks); copy++)
            bag_return(self, &added, 1);
    }
    return buffer_check(&self->pieces, error);
}

void bag_refill(bag *self, rack *in_hand, size_t size) {
    piece *pieces = BUFFER_ITEMS(piece, &self->pieces);
    for (; in_hand->size < size && bag_count(self) > 0; self->pieces.size -= sizeof(piece)) {
        size_t drawn = random_below(self, bag_count(self));
        rack_add(in_hand, pieces[drawn]);
        pieces[drawn] = pieces[bag_count(self) - 1];
    }
}

void bag_return(bag *self, const piece *pieces, size_t count) {
    buffer_append(&self->pieces, pieces, count * sizeof *pieces);
}

size_t bag_count_from_board(const game_rules *rules, const position *board, size_t players) {
    size_t total = tile_set_total(&rules->alphabet.set);
    size_t elsewhere = board->count + players * rules->rack_size;
    return total > elsewhere ? total - elsewhere : 0;
}
