#include "game/model/unseen.h"

static int count_in_set(const tile_set *set, piece kind) {
    return kind == PIECE_BLANK                      ? set->blanks
           : kind > PIECE_NONE && kind <= set->size ? set->tiles[piece_tile(kind)].count
                                                    : 0;
}

static bool refuse_excess(const tile_set *set, piece kind, int excess, tilesift_error *error) {
    int allowed = count_in_set(set, kind);
    return error_set(error, TILESIFT_BAD_INPUT,
                     "there are too many of %s: the position has %d, and the set %d; check it, and --tiles",
                     kind == PIECE_BLANK ? "the blank" : set->tiles[piece_tile(kind)].name, allowed + excess,
                     allowed);
}

bool unseen_count(unseen_tiles *self, const game_rules *rules, const position *board, const rack *racks,
                  size_t rack_count, tilesift_error *error) {
    const tile_set *set = &rules->alphabet.set;
    *self = (unseen_tiles){0};
    for (size_t at = 0; at < SQUARE_COUNT; at++)
        self->counts[piece_on_rack(board->squares[at])] -= board->squares[at] != PIECE_NONE;
    for (const rack *each = racks; each < racks + rack_count; each++)
        for (size_t i = 0; i < each->size; i++)
            self->counts[each->pieces[i]]--;
    for (size_t kind = 0; kind < COUNT_OF(self->counts); kind++) {
        self->counts[kind] += count_in_set(set, (piece)kind);
        if (self->counts[kind] < 0)
            return refuse_excess(set, (piece)kind, -self->counts[kind], error);
        self->total += (size_t)self->counts[kind];
    }
    return true;
}

rack unseen_as_rack(const unseen_tiles *self) {
    rack held = {0};
    for (size_t kind = 0; kind < COUNT_OF(self->counts); kind++)
        for (int copy = 0; copy < self->counts[kind]; copy++)
            rack_add(&held, (piece)kind);
    return held;
}
