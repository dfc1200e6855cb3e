#include "cli/game_actions.h"

#include <stdlib.h>
#include <sys/random.h>

#include "cli/game_table.h"
#include "cli/name_list.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/base/number.h"
#include "io/codecs/sink.h"

static bool choose_seed(const arguments *given, uint64_t *seed, tilesift_error *error) {
    if (given->seed == NULL)
        return getentropy(seed, sizeof *seed) == 0 || error_system(error, "--seed", "make one up");
    return number_parse(text_of(given->seed), UINT64_MAX, seed) ||
           error_argument(error, "--seed: '%s' is no good; give a whole number from 0 to 2^64 - 1",
                          given->seed);
}

static tilesift_game_form text_form(const arguments *given) {
    return terminal_takes_colour(output_path(given)) ? TILESIFT_GAME_COLOURED_TEXT : TILESIFT_GAME_TEXT;
}

bool run_game_new(arguments *given, tilesift_error *error) {
    tilesift_game *game = NULL;
    name_list players = {0};
    uint64_t seed = 0;
    /* Saving comes last, so that a failure leaves no game. */
    bool done = choose_seed(given, &seed, error) && name_list_parse(&players, given->players, error) &&
                tilesift_game_new(&given->game, players.names, players.count, seed, &given->run, &game,
                                  error) == TILESIFT_OK &&
                output_check_writable(given->operands[0], OUTPUT_NEW, error) &&
                (given->quiet || !terminal_takes_colour("-") ||
                 tilesift_game_show(game, TILESIFT_GAME_COLOURED_TEXT, "-", error) == TILESIFT_OK) &&
                tilesift_game_save(game, given->operands[0], false, error) == TILESIFT_OK;
    tilesift_game_free(game);
    name_list_free(&players);
    return done;
}

static bool play_one_move(tilesift_game *game, game_file *file, const arguments *given,
                          tilesift_error *error) {
    buffer typed = {0};
    for (size_t i = 1; i < given->operand_count; i++)
        buffer_printf(&typed, "%s%s", i > 1 ? " " : "", given->operands[i]);
    const char *move_text = buffer_string(&typed);
    char *news = NULL;
    bool played =
        buffer_check(&typed, error) && tilesift_game_play(game, move_text, error) == TILESIFT_OK &&
        tilesift_game_describe_move(game, tilesift_game_move_count(game) - 1, &news, error) == TILESIFT_OK;
    typed.size = 0;
    if (played)
        buffer_printf(&typed, "%s.%s\n", news, tilesift_game_is_over(game) ? " The game is over." : "");
    free(news);
    played = played && game_file_announce_and_save(file, game, &typed, error);
    buffer_free(&typed);
    return played;
}

/* A move that is spelled out needs no advice, so it does not wait for learning. */
static bool set_strategy(tilesift_game *game, const arguments *given, tilesift_error *error) {
    const tilesift_game_rules *rules = &given->game;
    bool needs_advice =
        given->operand_count == 1 || text_equals_ignore_case(text_trim(text_of(given->operands[1])), "best");
    if (!needs_advice && rules->strategy == NULL && rules->leaves == NULL)
        return true;
    terminal_set_progress_unit(" games");
    bool done =
        tilesift_game_set_strategy(game, rules->strategy, rules->leaves, &given->run, error) == TILESIFT_OK;
    terminal_clear_progress();
    return done;
}

bool run_game_play(arguments *given, tilesift_error *error) {
    tilesift_game *game = NULL;
    game_file file;
    bool done = (strcmp(given->operands[0], "-") != 0 ||
                 error_argument(error, "a game is saved where it was read; name a file")) &&
                (given->computers == NULL || given->operand_count == 1 ||
                 error_argument(
                     error, "--computer is for play in the terminal; leave out the move, or play `best`")) &&
                game_file_watch(&file, given->operands[0], error) &&
                output_check_not_input(output_path(given), given->operands[0], error) &&
                tilesift_game_load(given->operands[0], &game, error) == TILESIFT_OK &&
                tilesift_game_resume(game, given->game.lexicon, NULL, &given->run, error) == TILESIFT_OK &&
                set_strategy(game, given, error) &&
                (given->operand_count > 1 ? play_one_move(game, &file, given, error)
                                          : play_at_table(game, &file, given, error));
    tilesift_game_free(game);
    return done;
}

bool run_game_show(arguments *given, tilesift_error *error) {
    if (given->json + given->svg + given->gcg > 1)
        return error_argument(error, "give only one of --json, --svg and --gcg");
    if (given->hide_racks && !given->svg)
        return error_argument(error, "--hide-racks is for --svg; add that, or leave it out");
    tilesift_game_form form = given->json         ? TILESIFT_GAME_JSON
                              : given->gcg        ? TILESIFT_GAME_GCG
                              : given->hide_racks ? TILESIFT_GAME_SVG_HIDING_RACKS
                              : given->svg        ? TILESIFT_GAME_SVG
                                                  : text_form(given);
    return tilesift_game_show_file(&given->game, given->operands[0], given->turn, form, output_path(given),
                                   &given->run, error) == TILESIFT_OK;
}

static bool check_file_or_position(const arguments *given, tilesift_error *error) {
    if ((given->position != NULL) == (given->operand_count > 0))
        return error_argument(error, "give either a saved game or a record, or --position");
    return given->position == NULL || given->turn < 0 ||
           error_argument(error, "a position has no turns; leave --turn out");
}

bool run_game_moves(arguments *given, tilesift_error *error) {
    terminal_set_progress_unit(" games");
    if (!check_file_or_position(given, error))
        return false;
    if (given->position == NULL)
        return tilesift_game_list_file_moves(&given->game, given->operands[0], given->turn, given->batch.top,
                                             output_path(given), &given->run, error) == TILESIFT_OK;
    return tilesift_game_list_position_moves(&given->game, given->position, given->batch.top,
                                             output_path(given), &given->run, error) == TILESIFT_OK;
}

bool run_game_solve(arguments *given, tilesift_error *error) {
    if (!check_file_or_position(given, error))
        return false;
    terminal_set_progress_unit(" positions");
    if (given->position == NULL)
        return tilesift_game_solve_file(&given->game, given->operands[0], given->turn, output_path(given),
                                        &given->run, error) == TILESIFT_OK;
    return tilesift_game_solve_position(&given->game, given->position, output_path(given), &given->run,
                                        error) == TILESIFT_OK;
}

/* An unreadable record is an error, so --quiet does not hide it. */
static void say_skipped(void *context, const char *message) {
    (void)context;
    terminal_say(message);
}

static void expect_records(arguments *given) {
    terminal_expect_rows(output_path(given));
    terminal_set_progress_unit(" files");
    given->run.skipped = say_skipped;
}

bool run_game_audit(arguments *given, tilesift_error *error) {
    expect_records(given);
    return tilesift_game_audit(&given->game, given->operands, given->operand_count, output_path(given),
                               &given->run, error) == TILESIFT_OK;
}

bool run_game_analyse(arguments *given, tilesift_error *error) {
    const char *page = given->summary.html;
    expect_records(given);
    terminal_expect_learning(given->operand_count);
    /* As with `stats`, a page on standard output takes the place of the rows. */
    bool has_rows = page == NULL || strcmp(page, "-") != 0 || given->output != NULL;
    return tilesift_game_analyse(&given->game, given->operands, given->operand_count,
                                 has_rows ? output_path(given) : "/dev/null", page, &given->run,
                                 error) == TILESIFT_OK;
}

bool run_game_learn(arguments *given, tilesift_error *error) {
    uint64_t seed = TILESIFT_GAME_LEARNING_SEED;
    terminal_set_progress_unit(" games");
    return (given->games != 0 || error_argument(error, "--games 0 would learn nothing; give 1 or more")) &&
           (given->seed == NULL || choose_seed(given, &seed, error)) &&
           tilesift_game_learn(&given->game, (uint64_t)MAX(given->games, 0), seed, output_path(given),
                               &given->run, error) == TILESIFT_OK;
}

bool run_game_selfplay(arguments *given, tilesift_error *error) {
    name_list players = {0};
    uint64_t seed = 0;
    terminal_expect_rows(output_path(given));
    terminal_set_progress_unit(" games");
    bool done = choose_seed(given, &seed, error) &&
                name_list_parse(&players, given->players ? given->players : "A,B", error) &&
                tilesift_game_selfplay(&given->game, players.names, players.count,
                                       given->games < 0 ? 1 : (uint64_t)given->games, seed,
                                       output_path(given), &given->run, error) == TILESIFT_OK;
    name_list_free(&players);
    return done;
}

/* The caller frees `players`, also after a failure. */
static bool plan_trial(const arguments *given, name_list *players, tilesift_game_trial *trial,
                       tilesift_error *error) {
    terminal_set_progress_unit(" games");
    *trial = (tilesift_game_trial){.games = (uint64_t)MAX(given->games, 0)};
    bool done =
        (given->games != 0 || error_argument(error, "--games 0 would show nothing; give 1 or more")) &&
        (given->seed == NULL || choose_seed(given, &trial->seed, error)) &&
        name_list_parse(players, given->players ? given->players : "A,B", error);
    trial->players = players->names;
    trial->player_count = players->count;
    return done;
}

static bool tune_set(arguments *given, const tilesift_game_trial *trial, tilesift_error *error) {
    if (given->batch.by != NULL || given->summary.html != NULL)
        return error_argument(error,
                              "--tune writes a tile set; give --by or --html in a second run, on that set");
    if (given->operand_count + (given->game.tiles != NULL) > 1)
        return error_argument(error, "--tune takes one set at a time; name only one");
    given->game.tiles = given->operand_count > 0 ? given->operands[0] : given->game.tiles;
    return tilesift_game_tune(&given->game, trial, output_path(given), &given->run, error) == TILESIFT_OK;
}

bool run_game_balance(arguments *given, tilesift_error *error) {
    const char *page = given->summary.html;
    bool has_rows = page == NULL || strcmp(page, "-") != 0 || given->output != NULL;
    name_list players = {0};
    tilesift_game_trial trial;
    bool done =
        (given->batch.by == NULL || text_equals_ignore_case(text_of(given->batch.by), "tile") ||
         error_argument(error, "--by: '%s' is no good; give tile, or leave it out", given->batch.by)) &&
        plan_trial(given, &players, &trial, error) &&
        (given->tune ? tune_set(given, &trial, error)
                     : tilesift_game_balance(&given->game, given->operands, given->operand_count, &trial,
                                             given->batch.by != NULL, has_rows ? output_path(given) : NULL,
                                             page, &given->run, error) == TILESIFT_OK);
    name_list_free(&players);
    return done;
}

bool run_game_playability(arguments *given, tilesift_error *error) {
    name_list players = {0};
    tilesift_game_trial trial;
    bool done = plan_trial(given, &players, &trial, error) &&
                tilesift_game_playability(&given->game, &trial, output_path(given), &given->run, error) ==
                    TILESIFT_OK;
    name_list_free(&players);
    return done;
}
