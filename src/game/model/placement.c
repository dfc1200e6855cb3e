#include "game/model/placement.h"

#include "game/model/notation.h"

/* A run of tiles, as it will be after the move. */
typedef struct {
    size_t length;
    piece pieces[MAX_BOARD_SIDE];
    int64_t score;
} run;

static piece piece_after(const position *board, const move *placed, square at) {
    size_t index = (at - placed->start) / placed->step;
    bool in_move = at >= placed->start && index < placed->length && move_square(placed, index) == at;
    return board->squares[at] != PIECE_NONE || !in_move ? board->squares[at] : placed->pieces[index];
}

static run run_through(const game_rules *rules, const position *board, const move *placed, square at,
                       size_t step) {
    run self = {0};
    int64_t multiplier = 1;
    while (piece_after(board, placed, at - step) != PIECE_NONE)
        at -= step;
    for (piece here; (here = piece_after(board, placed, at)) != PIECE_NONE; at += step) {
        premium gain = board->squares[at] == PIECE_NONE ? rules->layout.squares[at] : (premium){1, 1, false};
        self.score += (int64_t)gain.letter * piece_points(&rules->alphabet.set, here);
        multiplier *= gain.word;
        self.pieces[self.length++] = here;
    }
    self.score *= self.length > 1 ? multiplier : 0;
    return self;
}

static bool illegal_at(square at, const char *before, const char *after, tilesift_error *error) {
    buffer name = {0};
    square_append(&name, at, STEP_DOWN);
    illegal_move(error, "%s%s%s", before, buffer_string(&name), after);
    buffer_free(&name);
    return false;
}

static bool check_squares(const game_rules *rules, const position *board, move *placed,
                          tilesift_error *error) {
    for (size_t i = 0; i < placed->length; i++) {
        square at = move_square(placed, i);
        piece there = board->squares[at];
        if (!board_has(&rules->layout, at))
            return illegal_move(error, "the word %s the board", i == 0 ? "starts off" : "runs off");
        if (there == PIECE_NONE && placed->pieces[i] == PIECE_NONE)
            return illegal_at(at, "the word has a gap, as ", " is empty", error);
        if (there != PIECE_NONE && placed->pieces[i] != PIECE_NONE &&
            piece_tile(there) != piece_tile(placed->pieces[i]))
            return illegal_at(at, "", " holds another tile already", error);
        placed->pieces[i] = there == PIECE_NONE ? placed->pieces[i] : PIECE_NONE;
    }
    size_t count = move_count_new(placed);
    if (count == 0)
        return illegal_move(error, "it lays no tile");
    return count <= rules->rack_size ||
           illegal_move(error, "it lays %zu tiles, and a rack holds %zu", count, rules->rack_size);
}

static void take_in_neighbours(const position *board, move *placed) {
    while (board->squares[placed->start - placed->step] != PIECE_NONE) {
        memmove(placed->pieces + 1, placed->pieces, placed->length++ * sizeof(piece));
        placed->pieces[0] = PIECE_NONE;
        placed->start = (uint16_t)(placed->start - placed->step);
    }
    while (board->squares[move_square(placed, placed->length)] != PIECE_NONE)
        placed->pieces[placed->length++] = PIECE_NONE;
}

bool placement_check(const game_rules *rules, const position *board, move *placed, tilesift_error *error) {
    if (!check_squares(rules, board, placed, error))
        return false;
    take_in_neighbours(board, placed);
    bool joins = move_count_new(placed) < placed->length;
    bool covers_start = false;
    placed->score = run_through(rules, board, placed, placed->start, placed->step).score;
    placed->score += move_count_new(placed) == rules->rack_size ? rules->bonus : 0;
    for (size_t i = 0; i < placed->length; i++) {
        if (placed->pieces[i] == PIECE_NONE)
            continue;
        run crossing = run_through(rules, board, placed, move_square(placed, i), step_crossing(placed->step));
        placed->score += crossing.score;
        joins |= crossing.length > 1;
        covers_start |= rules->layout.squares[move_square(placed, i)].is_start;
    }
    if (board->count > 0)
        return joins || illegal_move(error, "the word joins no tile on the board");
    if (!covers_start)
        return illegal_move(error, "the first word must cover a start square");
    return placed->length > 1 || illegal_move(error, "a word has at least two tiles");
}

static bool check_word(const game_rules *rules, run word, tilesift_error *error) {
    const word_edge *edge = &rules->lexicon.graph.root;
    for (size_t i = 0; i < word.length; i++) {
        edge = word_graph_follow(&rules->lexicon.graph, edge, piece_tile(word.pieces[i]));
        word.pieces[i] = piece_of(piece_tile(word.pieces[i]), false);
    }
    if (word.length < 2 || (edge != NULL && edge_ends_word(edge)))
        return true;
    buffer written = {0};
    pieces_append(&written, &rules->alphabet.set, word.pieces, word.length);
    illegal_move(error, "%s is not in the lexicon", buffer_string(&written));
    buffer_free(&written);
    return false;
}

bool placement_check_words(const game_rules *rules, const position *board, const move *placed,
                           tilesift_error *error) {
    bool listed = check_word(rules, run_through(rules, board, placed, placed->start, placed->step), error);
    for (size_t i = 0; listed && i < placed->length; i++)
        listed =
            placed->pieces[i] == PIECE_NONE ||
            check_word(rules,
                       run_through(rules, board, placed, move_square(placed, i), step_crossing(placed->step)),
                       error);
    return listed;
}

void placement_lay(const game_rules *rules, position *board, move *placed) {
    size_t along = placed->start == 0            ? MAX_BOARD_SIDE
                   : placed->step == STEP_ACROSS ? square_column(placed->start)
                                                 : square_row(placed->start);
    for (size_t i = 0; i < placed->length; i++) {
        square at = move_square(placed, i);
        if (along + i >= MAX_BOARD_SIDE || !board_has(&rules->layout, at) ||
            board->squares[at] != PIECE_NONE) {
            placed->pieces[i] = PIECE_NONE;
        } else if (placed->pieces[i] != PIECE_NONE) {
            board->squares[at] = placed->pieces[i];
            board->count++;
        }
    }
}

void placement_withdraw(position *board, move *placed) {
    for (size_t i = 0; i < placed->length; i++) {
        if (placed->pieces[i] != PIECE_NONE) {
            board->squares[move_square(placed, i)] = PIECE_NONE;
            board->count--;
        }
    }
    *placed = (move){.kind = MOVE_PASS};
}
