/* Endgames on random boards, against a naive negamax. */
#include "core/base/number.h"
#include "game/endgame/solver.h"
#include "game/model/placement.h"
#include "game/play/game.h"
#include "support/oracle_endgame.h"
#include "support/random_game.h"
#include "support/testing.h"

enum { SMALL_GAMES = 60, LARGER_GAMES = 25 };

/* A game some turns after its deal, of which the bag is ignored. NULL if the bag is too small or the game is
 * over. */
static tilesift_game *deal(uint64_t seed, int rack_size, random_rules *made) {
    *made = (random_rules){.oracle = {.rack_size = rack_size, .bonus = (int)random_below(&seed, 20)}};
    write_random_tiles(&seed, made);
    write_random_words(&seed, &made->oracle);
    write_random_board(&seed, &made->oracle);
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.tiles = "tiles.csv";
    rules.board = "board.txt";
    rules.lexicon = "words.txt";
    rules.rack_size = rack_size;
    rules.bonus = made->oracle.bonus;
    tilesift_game *game = NULL;
    tilesift_error error;
    assert_succeeds(tilesift_game_new(&rules, (const char *const[]){"a", "b"}, 2, seed, NULL, &game,
                                      &error) == TILESIFT_OK,
                    error);
    for (unsigned turns = random_below(&seed, 4); turns > 0 && !game->state.over; turns--) {
        move_query query = move_query_for(&game->state);
        ranked_move best;
        assert_succeeds(generate_best(&game->generator, &query, &best, NULL, &error) &&
                            game_apply(&game->state, best.move, &error),
                        error);
    }
    if (!game->state.over)
        return game;
    tilesift_game_free(game);
    return NULL;
}

static endgame endgame_of(const game_state *state) {
    return (endgame){.rules = state->rules,
                     .board = &state->board,
                     .racks = {state->players[state->turn].rack, state->players[!state->turn].rack},
                     .threads = 1};
}

/* Each move is legal and has its score, and the spreads add up to the end. Returns the first. */
static int64_t check_line(endgame problem) {
    buffer line = {0};
    tilesift_error error;
    assert_succeeds(endgame_find_line(&problem, &line, &error), error);
    const endgame_move *moves = BUFFER_ITEMS(endgame_move, &line);
    const tile_set *set = &problem.rules->alphabet.set;
    position board = *problem.board;
    size_t count = BUFFER_COUNT(endgame_move, &line);
    require(count > 0);
    for (size_t i = 0; i < count; i++) {
        move made = moves[i].move;
        rack *own = &problem.racks[i % 2];
        const rack *other = &problem.racks[!(i % 2)];
        bool is_pass = made.kind == MOVE_PASS;
        assert_true(moves[i].is_exact);
        assert_succeeds(is_pass || (placement_check(problem.rules, &board, &made, &error) &&
                                    placement_check_words(problem.rules, &board, &made, &error)),
                        error);
        size_t kept = own->size - (is_pass ? 0 : move_count_new(&made));
        *own = rack_after(own, &made);
        assert_int_equal(own->size, kept);
        assert_int_equal(i + 1 == count, kept == 0 || (is_pass && problem.follows_pass));
        int64_t last = (is_pass ? 1 : 2) * pieces_points(set, other->pieces, other->size) -
                       pieces_points(set, own->pieces, own->size);
        assert_int_equal(moves[i].spread, made.score + (i + 1 < count ? -moves[i + 1].spread : last));
        placement_lay(problem.rules, &board, &made);
        problem.follows_pass = is_pass;
    }
    int64_t spread = moves->spread;
    buffer_free(&line);
    return spread;
}

static void check_ranking(const endgame *problem, int64_t best) {
    buffer ranked = {0};
    tilesift_error error;
    assert_succeeds(endgame_rank_moves(problem, 4, &ranked, &error), error);
    const endgame_move *moves = BUFFER_ITEMS(endgame_move, &ranked);
    require(ranked.size > 0);
    assert_int_equal(moves->spread, best);
    for (size_t i = 0; i < BUFFER_COUNT(endgame_move, &ranked); i++) {
        endgame_move judged = {.move = moves[i].move};
        assert_succeeds(endgame_judge_move(problem, &judged, &error), error);
        assert_int_equal(judged.spread, moves[i].spread);
        assert_true(i == 0 || (moves[i].spread <= moves[i - 1].spread &&
                               (moves[i].move.kind != moves[i - 1].move.kind ||
                                move_compare(&moves[i].move, &moves[i - 1].move) != 0)));
    }
    buffer_free(&ranked);
}

static void spreads_match_a_naive_search(void **state) {
    (void)state;
    size_t solved = 0;
    for (uint64_t seed = 0; seed < SMALL_GAMES; seed++) {
        random_rules rules;
        tilesift_game *game = deal(seed, 2 + (int)(seed % 2), &rules);
        if (game == NULL)
            continue;
        endgame problem = endgame_of(&game->state);
        problem.follows_pass = seed % 3 == 0;
        problem.racks[1].size = MIN(problem.racks[1].size, 2);
        char other[MAX_RACK_SIZE] = "";
        for (size_t i = 0; i < problem.racks[1].size; i++)
            other[i] = letter_of(&rules, problem.racks[1].pieces[i]);
        oracle_position before = position_of(&rules, &game->state);
        int64_t spread = check_line(problem);
        assert_int_equal(spread, oracle_solve_endgame(&rules.oracle, &before, other, problem.follows_pass));
        check_ranking(&problem, spread);
        solved++;
        tilesift_game_free(game);
    }
    assert_true(solved > SMALL_GAMES / 2);
}

static void threads_agree_and_a_small_budget_gives_an_estimate(void **state) {
    (void)state;
    size_t estimates = 0;
    for (uint64_t seed = 0; seed < LARGER_GAMES; seed++) {
        random_rules rules;
        tilesift_game *game = deal(seed, 5, &rules);
        if (game == NULL)
            continue;
        endgame problem = endgame_of(&game->state);
        int64_t spread = check_line(problem);
        problem.threads = 3;
        assert_int_equal(check_line(problem), spread);
        problem.budget = 1;
        buffer line = {0};
        tilesift_error error;
        assert_succeeds(endgame_find_line(&problem, &line, &error), error);
        const endgame_move *first = BUFFER_ITEMS(endgame_move, &line);
        assert_true(first->is_exact ? first->spread == spread : line.size == sizeof *first);
        estimates += !first->is_exact;
        buffer_free(&line);
        tilesift_game_free(game);
    }
    assert_true(estimates > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(spreads_match_a_naive_search),
                                       cmocka_unit_test(threads_agree_and_a_small_budget_gives_an_estimate)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
