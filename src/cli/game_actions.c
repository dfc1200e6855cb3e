#include "cli/game_actions.h"

#include <sys/random.h>

#include "cli/game_table.h"
#include "cli/name_list.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/base/number.h"
#include "game/play/study.h"
#include "game/records/record_run.h"
#include "game/views/views.h"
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

static bool load(const arguments *given, tilesift_game **game, tilesift_error *error) {
    /* The lexicon's notes were given when the game began. */
    tilesift_run_options run = given->run;
    run.notice = NULL;
    return output_check_not_input(output_path(given), given->operands[0], error) &&
           tilesift_game_load(given->operands[0], game, error) == TILESIFT_OK &&
           tilesift_game_open_lexicon(*game, given->game.lexicon, &run, error) == TILESIFT_OK &&
           (given->game.leaves == NULL ||
            tilesift_game_open_leaves(*game, given->game.leaves, error) == TILESIFT_OK);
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
                game_file_watch(&file, given->operands[0], error) && load(given, &game, error) &&
                (given->operand_count > 1 ? play_one_move(game, &file, given, error)
                                          : play_at_table(game, &file, given, error));
    tilesift_game_free(game);
    return done;
}

static bool show(const study *shown, const arguments *given, const monitor *watcher, tilesift_error *error) {
    tilesift_game_form form = given->json  ? TILESIFT_GAME_JSON
                              : given->gcg ? TILESIFT_GAME_GCG
                                           : text_form(given);
    buffer content = {0};
    if (given->gcg && shown->game == NULL)
        return error_argument(error, "%s: this is a record already; --gcg is for a saved game",
                              shown->file.name);
    if (given->svg)
        game_write_svg(shown->state, given->hide_racks, &content);
    return (given->svg || game_write(shown->state, form, watcher, &content, error)) &&
           sink_save_and_free(output_path(given), &content, error);
}

static bool list_moves(const study *shown, const arguments *given, const monitor *watcher,
                       tilesift_error *error) {
    move_query query = move_query_for(shown->state);
    if (shown->game == NULL && query.in_hand->size == 0)
        return error_input(error, shown->file.name, shown->record.has_turn ? shown->record.turn.line : 0,
                           "the record gives no rack %s; choose one of its %zu turns with --turn%s",
                           shown->record.has_turn ? "for this turn" : "at its end", shown->record.turn_count,
                           shown->record.has_turn || shown->state->over ? "" : ", or add #rack1 or #rack2");
    return write_moves(&query, given->batch.top, output_path(given), watcher, error);
}

static bool study_file(const arguments *given, bool lists_moves, tilesift_error *error) {
    monitor watcher;
    study opened = {0};
    study_request request = {given->operands[0], &given->game,       given->turn,
                             lists_moves,        output_path(given), &watcher};
    bool done = monitor_init(&watcher, &given->run, error) && study_open(&opened, &request, error) &&
                (lists_moves ? list_moves : show)(&opened, given, &watcher, error);
    study_free(&opened);
    return done;
}

bool run_game_show(arguments *given, tilesift_error *error) {
    if (given->json + given->svg + given->gcg > 1)
        return error_argument(error, "give only one of --json, --svg and --gcg");
    if (given->hide_racks && !given->svg)
        return error_argument(error, "--hide-racks is for --svg; add that, or leave it out");
    return study_file(given, false, error);
}

bool run_game_moves(arguments *given, tilesift_error *error) {
    if ((given->position != NULL) == (given->operand_count > 0))
        return error_argument(error, "give either a saved game or a record, or --position");
    if (given->position == NULL)
        return study_file(given, true, error);
    return (given->turn < 0 || error_argument(error, "a position has no turns; leave --turn out")) &&
           tilesift_game_list_position_moves(&given->game, given->position, given->batch.top,
                                             output_path(given), &given->run, error) == TILESIFT_OK;
}

static record_request request_for_records(const arguments *given) {
    terminal_expect_rows(output_path(given));
    terminal_set_progress_unit(" files");
    return (record_request){&given->game,        given->operands, given->operand_count, output_path(given),
                            given->summary.html, &given->run,     terminal_say};
}

bool run_game_audit(arguments *given, tilesift_error *error) {
    record_request request = request_for_records(given);
    return records_audit(&request, error);
}

bool run_game_analyse(arguments *given, tilesift_error *error) {
    record_request request = request_for_records(given);
    /* As with `stats`, a page on standard output takes the place of the rows. */
    if (request.html != NULL && strcmp(request.html, "-") == 0 && given->output == NULL)
        request.output = "/dev/null";
    return records_analyse(&request, error);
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
