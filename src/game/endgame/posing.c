#include "game/endgame/posing.h"

#include "game/model/notation.h"
#include "game/model/unseen.h"

#define no_endgame(error, ...) error_set(error, TILESIFT_BAD_INPUT, __VA_ARGS__)

enum { PLAYERS = 2 };

static bool refuse_finished(tilesift_error *error) {
    return no_endgame(error, "the game is over, so there is nothing to solve; choose an earlier turn");
}

static bool refuse_players(tilesift_error *error) {
    return no_endgame(error, "only an endgame of two players can be solved");
}

static bool refuse_bag(size_t count, tilesift_error *error) {
    return no_endgame(error, "the bag still has %zu tile%s; only a position with an empty bag can be solved",
                      count, count == 1 ? "" : "s");
}

static bool refuse_short_rack(const game_rules *rules, const unseen_tiles *missing, tilesift_error *error) {
    rack left = unseen_as_rack(missing);
    buffer shown = {0};
    pieces_append(&shown, &rules->alphabet.set, left.pieces, left.size);
    no_endgame(error,
               "the board and the racks lack %s, so the bag is not empty; complete them, or leave the second "
               "rack out",
               buffer_string(&shown));
    buffer_free(&shown);
    return false;
}

/* Fills in the second rack if it is empty, and else checks it. */
static bool complete_racks(endgame *problem, tilesift_error *error) {
    const game_rules *rules = problem->rules;
    rack *other = &problem->racks[1];
    unseen_tiles unseen;
    if (!unseen_count(&unseen, rules, problem->board, problem->racks, PLAYERS, error))
        return false;
    if (problem->racks[0].size == 0)
        return unseen.total == 0 ? refuse_finished(error)
                                 : no_endgame(error, "the player on turn has no rack; give it");
    if (other->size + unseen.total > rules->rack_size)
        return refuse_bag(other->size > 0 ? unseen.total : unseen.total - rules->rack_size, error);
    if (other->size > 0)
        return unseen.total == 0 || refuse_short_rack(rules, &unseen, error);
    *other = unseen_as_rack(&unseen);
    return other->size > 0 || refuse_finished(error);
}

/* A word that was withdrawn has left the history, and counts as a pass. */
static bool follows_pass(const game_state *state) {
    const turn_record *last = game_last_turn(state);
    return state->scoreless_turns > 0 && (last == NULL || last->move.kind != MOVE_PLACE);
}

bool endgame_pose_game(endgame *problem, const game_state *state, tilesift_error *error) {
    if (state->player_count != PLAYERS)
        return refuse_players(error);
    if (state->over)
        return refuse_finished(error);
    if (bag_count(&state->bag) > 0)
        return refuse_bag(bag_count(&state->bag), error);
    *problem = (endgame){.rules = state->rules,
                         .board = &state->board,
                         .racks = {state->players[state->turn].rack},
                         .follows_pass = follows_pass(state)};
    return complete_racks(problem, error);
}

bool endgame_pose_position(endgame *problem, const game_rules *rules, text cgp, position *board,
                           tilesift_error *error) {
    position_sequel sequel;
    *problem = (endgame){.rules = rules, .board = board};
    if (!position_parse(rules, cgp, board, &problem->racks[0], error) ||
        !position_parse_sequel(rules, cgp, &sequel, error))
        return false;
    if (sequel.has_more_players)
        return refuse_players(error);
    if (sequel.scoreless_turns >= (uint64_t)SCORELESS_ROUNDS * PLAYERS)
        return refuse_finished(error);
    problem->racks[1] = sequel.other_rack;
    problem->follows_pass = sequel.scoreless_turns > 0;
    return complete_racks(problem, error);
}
