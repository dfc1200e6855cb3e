#include "cli/game_actions.h"

#include <sys/random.h>

#include "base/number.h"
#include "cli/game_table.h"
#include "cli/name_list.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "codecs/sink.h"
#include "game/game.h"
#include "game/views.h"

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

static bool load(const arguments *given, bool with_lexicon, tilesift_game **game, tilesift_error *error) {
    /* The lexicon's notes were given when the game began. */
    tilesift_run_options run = given->run;
    run.notice = NULL;
    return output_check_not_input(output_path(given), given->operands[0], error) &&
           tilesift_game_load(given->operands[0], game, error) == TILESIFT_OK &&
           (!with_lexicon ||
            tilesift_game_open_lexicon(*game, given->game.lexicon, &run, error) == TILESIFT_OK);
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
    bool played = buffer_check(&typed, error) && tilesift_game_play(game, move_text, error) == TILESIFT_OK;
    typed.size = 0;
    if (played) {
        game_describe_turn(&game->state, game_last_turn(&game->state), &typed);
        buffer_append_string(&typed, game->state.over ? ". The game is over.\n" : ".\n");
    }
    played = played && game_file_announce_and_save(file, game, &typed, error);
    buffer_free(&typed);
    return played;
}

bool run_game_play(arguments *given, tilesift_error *error) {
    tilesift_game *game = NULL;
    game_file file;
    bool done = (strcmp(given->operands[0], "-") != 0 ||
                 error_argument(error, "a game is saved where it was read; name a file")) &&
                (given->computers == NULL || given->operand_count == 1 ||
                 error_argument(
                     error, "--computer is for play in the terminal; leave out the move, or play `best`")) &&
                game_file_watch(&file, given->operands[0], error) && load(given, true, &game, error) &&
                (given->operand_count > 1 ? play_one_move(game, &file, given, error)
                                          : play_at_table(game, &file, given, error));
    tilesift_game_free(game);
    return done;
}

bool run_game_show(arguments *given, tilesift_error *error) {
    if (given->json + given->svg + given->gcg > 1)
        return error_argument(error, "give only one of --json, --svg and --gcg");
    tilesift_game_form form = given->json  ? TILESIFT_GAME_JSON
                              : given->svg ? TILESIFT_GAME_SVG
                              : given->gcg ? TILESIFT_GAME_GCG
                                           : text_form(given);
    tilesift_game *game = NULL;
    bool done = load(given, false, &game, error) &&
                tilesift_game_show(game, form, output_path(given), error) == TILESIFT_OK;
    tilesift_game_free(game);
    return done;
}

static bool has_own_rules(const tilesift_game_rules *given) {
    tilesift_game_rules usual = TILESIFT_GAME_RULES_INIT;
    return given->board || given->tiles || given->ending || given->rack_size != usual.rack_size ||
           given->bonus != usual.bonus || given->list_format || given->list_field || given->list_encoding;
}

bool run_game_moves(arguments *given, tilesift_error *error) {
    if ((given->position != NULL) == (given->operand_count > 0))
        return error_argument(error, "give either a saved game or --position");
    if (given->position != NULL)
        return tilesift_game_list_position_moves(&given->game, given->position, given->batch.top,
                                                 output_path(given), &given->run, error) == TILESIFT_OK;
    if (has_own_rules(&given->game))
        return error_argument(error,
                              "a saved game has its own board, tiles and rules; leave those options out");
    tilesift_game *game = NULL;
    bool done = load(given, true, &game, error) &&
                tilesift_game_list_moves(game, given->batch.top, output_path(given), error) == TILESIFT_OK;
    tilesift_game_free(game);
    return done;
}

bool run_game_audit(arguments *given, tilesift_error *error) {
    terminal_expect_rows(output_path(given));
    terminal_set_progress_unit(" files");
    return tilesift_game_audit(&given->game, given->operands, given->operand_count, output_path(given),
                               &given->run, error) == TILESIFT_OK;
}

bool run_game_selfplay(arguments *given, tilesift_error *error) {
    name_list players = {0};
    uint64_t seed = 0;
    terminal_expect_rows(output_path(given));
    terminal_set_progress_unit(" games");
    bool done = choose_seed(given, &seed, error) &&
                name_list_parse(&players, given->players ? given->players : "A,B", error) &&
                tilesift_game_selfplay(&given->game, players.names, players.count, (uint64_t)given->games,
                                       seed, output_path(given), &given->run, error) == TILESIFT_OK;
    name_list_free(&players);
    return done;
}
