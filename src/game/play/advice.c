/* What a player can ask without moving: the best move, hints, the unseen tiles, and whether a word is good.
 */
#include <inttypes.h>

#include "core/base/number.h"
#include "game/endgame/posing.h"
#include "game/model/notation.h"
#include "game/play/game.h"
#include "game/views/views.h"

/* Then every first move down is the mirror image of one across. */
static bool is_empty_and_symmetric(const game_state *state) {
    const board_layout *layout = &state->rules->layout;
    bool is = state->board.count == 0 && layout->width == layout->height;
    for (size_t row = 0; is && row < layout->height; row++) {
        for (size_t column = 0; column < row; column++) {
            premium here = layout->squares[square_at(row, column)];
            premium mirrored = layout->squares[square_at(column, row)];
            is &= here.letter == mirrored.letter && here.word == mirrored.word &&
                  here.is_start == mirrored.is_start;
        }
    }
    return is;
}

/* Appends the solver's best `count` moves, or none if the position or the strategy has no use for it. */
static bool rank_endgame_moves(const game_state *state, size_t count, buffer *ranked, tilesift_error *error) {
    endgame problem;
    tilesift_error ignored;
    if (!game_rules_have_leaves(state->rules) || !endgame_pose_game(&problem, state, &ignored))
        return true;
    /* At the table, a player who has passed may think again, until one more pass ends the game. */
    problem.follows_pass = state->scoreless_turns + 1 == SCORELESS_ROUNDS * state->player_count;
    problem.budget = ENDGAME_USUAL_BUDGET;
    if (endgame_rank_moves(&problem, count, ranked, error))
        return true;
    ranked->size = 0;
    return endgame_is_beyond_solver(error);
}

bool game_find_best_move(tilesift_game *self, move *best, tilesift_error *error) {
    move_query query = move_query_for(&self->state);
    buffer solved = {0};
    ranked_move ranked;
    bool found = rank_endgame_moves(&self->state, 1, &solved, error) &&
                 (solved.size > 0 || generate_best(&self->generator, &query, &ranked, NULL, error));
    if (found)
        *best = solved.size > 0 ? BUFFER_ITEMS(endgame_move, &solved)->move : ranked.move;
    buffer_free(&solved);
    return found;
}

static void append_scored_move(const game_state *state, const move *shown, buffer *out) {
    buffer_printf(out, "%5" PRId64 "  ", shown->score);
    if (shown->kind == MOVE_PLACE)
        game_append_spelled_out(state, shown, out);
    else
        move_append(out, &state->rules->alphabet.set, shown);
}

static void append_hint(const game_state *state, const ranked_move *hint, buffer *out) {
    append_scored_move(state, &hint->move, out);
    if (game_rules_have_leaves(state->rules)) {
        buffer_append_string(out, "  equity ");
        equity_append(out, equity_of(hint->move.score, hint->kept));
    }
    buffer_append_byte(out, '\n');
}

static bool append_generated_hints(tilesift_game *game, size_t wanted, buffer *out, tilesift_error *error) {
    const game_state *state = &game->state;
    const move_list *found = &game->generator.found;
    move_query query = move_query_for(state);
    bool drops_down = is_empty_and_symmetric(state);
    if (!generate_moves(&game->generator, &query, wanted << drops_down, NULL, error))
        return false;
    for (size_t i = 0; i < found->count && wanted > 0; i++) {
        ranked_move hint = move_list_at(found, i);
        if (drops_down && hint.move.step == STEP_DOWN)
            continue;
        append_hint(state, &hint, out);
        wanted--;
    }
    buffer_append_string(out, found->count == 0 ? "No word can be laid; exchange or pass.\n" : "");
    return true;
}

static bool append_hints(tilesift_game *game, size_t wanted, buffer *out, tilesift_error *error) {
    buffer solved = {0};
    bool done = rank_endgame_moves(&game->state, wanted, &solved, error) &&
                (solved.size > 0 || append_generated_hints(game, wanted, out, error));
    for (size_t i = 0; i < BUFFER_COUNT(endgame_move, &solved); i++) {
        const endgame_move *hint = &BUFFER_ITEMS(endgame_move, &solved)[i];
        append_scored_move(&game->state, &hint->move, out);
        buffer_printf(out, "  spread %s%+" PRId64 "\n", hint->is_exact ? "" : "about ", hint->spread);
    }
    buffer_free(&solved);
    return done;
}

tilesift_status tilesift_game_describe_hints(tilesift_game *game, int count, char **description,
                                             tilesift_error *error) {
    buffer content = {0};
    bool written = number_check(count, 1, TILESIFT_GAME_MAX_HINTS, "the number of hints", error) &&
                   (!game->state.over || error_set(error, TILESIFT_NEGATIVE, "the game is over")) &&
                   game_need_strategy(game, error) && append_hints(game, (size_t)count, &content, error);
    return game_hand_over_text(written, &content, description, error);
}

static void append_unseen(const game_state *state, buffer *out) {
    enum { KINDS_PER_LINE = 9 };
    const tile_set *set = &state->rules->alphabet.set;
    size_t counts[PIECE_BLANK + 1] = {0};
    size_t total = bag_count(&state->bag);
    for (size_t i = 0; i < total; i++)
        counts[BUFFER_ITEMS(piece, &state->bag.pieces)[i]]++;
    for (size_t other = 0; other < state->player_count; other++)
        for (size_t i = 0; other != state->turn && i < state->players[other].rack.size; i++, total++)
            counts[state->players[other].rack.pieces[i]]++;
    buffer_printf(out, "%zu unseen, of which %zu in the bag%s", total, bag_count(&state->bag),
                  total > 0 ? ":" : ".");
    for (size_t kind = 0, shown = 0; kind < COUNT_OF(counts); kind++) {
        if (counts[kind] == 0)
            continue;
        buffer_append_string(out, shown++ % KINDS_PER_LINE == 0 ? "\n  " : "  ");
        piece_append(out, set, (piece)kind);
        buffer_printf(out, " %2zu", counts[kind]);
    }
    buffer_append_byte(out, '\n');
}

tilesift_status tilesift_game_describe_unseen(const tilesift_game *game, char **description,
                                              tilesift_error *error) {
    buffer content = {0};
    append_unseen(&game->state, &content);
    return game_hand_over_text(true, &content, description, error);
}

tilesift_status tilesift_game_has_word(tilesift_game *game, const char *word, size_t size, bool *is_word,
                                       tilesift_error *error) {
    *is_word = false;
    if (!game_need_lexicon(game, error))
        return error->status;
    const game_rules *rules = game->rules;
    const word_edge *edge = &rules->lexicon.graph.root;
    text typed = {word, size};
    spelling spelled = {0};
    piece pieces[MAX_BOARD_SIDE];
    size_t count = 0;
    tilesift_error ignored;
    if (speller_spell(&rules->alphabet.speller, typed, &spelled))
        for (size_t i = 0; i < spelled.tiles.size; i++)
            edge = word_graph_follow(&rules->lexicon.graph, edge, spelling_tiles(&spelled)[i]);
    else if (pieces_parse(&rules->alphabet, typed, PIECES_OF_RACK, pieces, MAX_BOARD_SIDE, &count, &ignored))
        for (size_t i = 0; i < count; i++)
            edge = word_graph_follow(&rules->lexicon.graph, edge, piece_tile(pieces[i]));
    *is_word = edge != NULL && edge_ends_word(edge);
    bool checked = spelling_check(&spelled, error);
    spelling_free(&spelled);
    return error_status(checked, error);
}
