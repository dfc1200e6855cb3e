#include "game/endgame/board.h"

static piece piece_at(const line_move *laid, size_t index) {
    return piece_of(laid->tiles[index], laid->blanks >> index & 1);
}

/* A line's hash is a sum, so a square's part of it can be replaced. */
static void change_line_hash(endgame_board *self, square at, bool is_column, uint64_t change) {
    size_t line = is_column ? self->rules->layout.height + square_column(at) : square_row(at);
    self->line_hashes[line] += change * (hash_mix(at) | 1);
}

static cross_check work_out_check(const endgame_board *self, square first, square at, size_t step) {
    const word_graph *words = &self->rules->lexicon.graph;
    const piece *squares = self->tiles.squares;
    const word_edge *before = &words->root;
    cross_check found = {.hash = 1};
    for (square here = first; here < at; here += step)
        before = word_graph_follow(words, before, piece_tile(squares[here]));
    for (edge_range edges = before != NULL ? word_graph_edges_after(words, before) : (edge_range){0};
         edges.first != edges.end; edges.first++) {
        unsigned id = edges.first->tile;
        const word_edge *edge = self->usable[id / 64] >> id % 64 & 1 ? edges.first : NULL;
        for (square here = at + step; edge != NULL && squares[here] != PIECE_NONE; here += step)
            edge = word_graph_follow(words, edge, piece_tile(squares[here]));
        if (edge != NULL && edge_ends_word(edge)) {
            found.allowed[id / 64] |= UINT64_C(1) << id % 64;
            found.allowed_bits |= tile_bit(id);
            found.hash = hash_mix(found.hash + id);
        }
    }
    /* Squares that take no tile are all alike. */
    for (square here = first; found.allowed_bits != 0 && (here == at || squares[here] != PIECE_NONE);
         here += step)
        found.points += here == at ? 0 : piece_points(&self->rules->alphabet.set, squares[here]);
    found.hash = hash_mix(found.hash + ((uint64_t)found.points << 32)) | 1;
    return found;
}

/* For an empty square with a tile beside it. `step` is the direction of the word across. */
static const cross_check *find_check(endgame_board *self, square at, size_t step) {
    const piece *squares = self->tiles.squares;
    square first = endgame_board_skip_tiles(self, at - step, -(ptrdiff_t)step) + step;
    uint64_t key = 1;
    for (square here = first; here == at || squares[here] != PIECE_NONE; here += step)
        key = hash_mix(key + squares[here] + 1);
    known_cross_check *known = &self->known[(key >> 40) % KNOWN_CROSS_CHECKS];
    if (known->key != key)
        *known = (known_cross_check){key, work_out_check(self, first, at, step)};
    return &known->check;
}

static void set_check(endgame_board *self, square at, bool is_for_columns, const cross_check *check) {
    change_line_hash(self, at, is_for_columns, check->hash - self->checks[is_for_columns][at].hash);
    self->checks[is_for_columns][at] = *check;
}

/* Puts a piece on a square or takes it off, in both its lines. Its checks stay, for when it is empty again.
 */
static void count_piece(endgame_board *self, square at, piece laid, uint64_t sign) {
    for (size_t is_column = 0; is_column < 2; is_column++)
        change_line_hash(self, at, is_column,
                         sign * (piece_key(at, laid) - self->checks[is_column][at].hash));
}

void endgame_board_init(endgame_board *self, const game_rules *rules, const position *tiles,
                        const rack *racks) {
    const board_layout *layout = &rules->layout;
    self->rules = rules;
    self->tiles = *tiles;
    for (const rack *held = racks; held < racks + 2; held++)
        for (const piece *each = held->pieces; each < held->pieces + held->size; each++)
            if (*each == PIECE_BLANK)
                memset(self->usable, 0xFF, sizeof self->usable);
            else
                self->usable[piece_tile(*each) / 64] |= UINT64_C(1) << piece_tile(*each) % 64;
    for (size_t row = 0; row < layout->height; row++)
        self->lines[self->line_count++] =
            (board_line){(uint16_t)square_at(row, 0), STEP_ACROSS, (uint8_t)layout->width};
    for (size_t column = 0; column < layout->width; column++)
        self->lines[self->line_count++] =
            (board_line){(uint16_t)square_at(0, column), STEP_DOWN, (uint8_t)layout->height};
    cross_check open = {.allowed_bits = UINT32_MAX};
    memset(open.allowed, 0xFF, sizeof open.allowed);
    for (square at = 0; at < SQUARE_COUNT; at++) {
        for (size_t step = STEP_ACROSS;
             board_has(layout, at) && tiles->squares[at] == PIECE_NONE && step <= STEP_DOWN;
             step += STEP_DOWN - STEP_ACROSS)
            set_check(self, at, step == STEP_ACROSS,
                      tiles->squares[at - step] | tiles->squares[at + step] ? find_check(self, at, step)
                                                                            : &open);
        if (tiles->squares[at] != PIECE_NONE)
            count_piece(self, at, tiles->squares[at], 1);
    }
}

static void check_ends(endgame_board *self, square at, size_t step, board_undo *undo) {
    const square ends[] = {endgame_board_skip_tiles(self, at, -(ptrdiff_t)step),
                           endgame_board_skip_tiles(self, at, (ptrdiff_t)step)};
    bool is_for_columns = step == STEP_ACROSS;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (!board_has(&self->rules->layout, ends[i]))
            continue;
        undo->changes[undo->count].at = (uint16_t)ends[i];
        undo->changes[undo->count].is_for_columns = is_for_columns;
        undo->changes[undo->count++].old = self->checks[is_for_columns][ends[i]];
        set_check(self, ends[i], is_for_columns, find_check(self, ends[i], step));
    }
}

void endgame_board_lay(endgame_board *self, const line_move *laid, board_undo *undo) {
    board_line line = self->lines[laid->line];
    size_t count = undo->count = 0;
    for (uint64_t rest = laid->places; rest != 0; rest &= rest - 1) {
        square at = line_square(line, (size_t)__builtin_ctzll(rest));
        count_piece(self, at, self->tiles.squares[at] = piece_at(laid, count++), 1);
        check_ends(self, at, step_crossing(line.step), undo);
        if ((rest & (rest - 1)) == 0)
            check_ends(self, at, line.step, undo);
    }
    self->tiles.count += count;
    self->key += laid->key;
}

void endgame_board_withdraw(endgame_board *self, const line_move *laid, const board_undo *undo) {
    for (size_t i = undo->count; i-- > 0;)
        set_check(self, undo->changes[i].at, undo->changes[i].is_for_columns, &undo->changes[i].old);
    for (uint64_t rest = laid->places; rest != 0; rest &= rest - 1) {
        square at = line_square(self->lines[laid->line], (size_t)__builtin_ctzll(rest));
        count_piece(self, at, self->tiles.squares[at], UINT64_MAX);
        self->tiles.squares[at] = PIECE_NONE;
        self->tiles.count--;
    }
    self->key -= laid->key;
}

move endgame_board_spell_out(const endgame_board *self, const line_move *found) {
    if (found->places == 0)
        return (move){.kind = MOVE_PASS};
    board_line line = self->lines[found->line];
    square first = line_square(line, (size_t)__builtin_ctzll(found->places));
    move spelled = {
        .score = found->score,
        .kind = MOVE_PLACE,
        .start =
            (uint16_t)(endgame_board_skip_tiles(self, first - line.step, -(ptrdiff_t)line.step) + line.step),
        .step = line.step};
    for (size_t used = 0, count = (size_t)__builtin_popcountll(found->places);; spelled.length++) {
        bool is_empty = self->tiles.squares[move_square(&spelled, spelled.length)] == PIECE_NONE;
        if (is_empty && used == count)
            return spelled;
        spelled.pieces[spelled.length] = is_empty ? piece_at(found, used++) : PIECE_NONE;
    }
}
