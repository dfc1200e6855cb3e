/* The legal placements of a game or a position, as CSV. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/number.h"
#include "codecs/sink.h"
#include "game/game.h"
#include "game/notation.h"

static void append_cell(buffer *out, const tile_set *set, const piece *pieces, size_t count, buffer *cell) {
    cell->size = 0;
    pieces_append(cell, set, pieces, count);
    escape_csv(out, buffer_text(cell), CSV_STANDARD);
    out->failed |= cell->failed;
}

static bool write_moves(move_generator *generator, const game_rules *rules, const position *board,
                        const rack *in_hand, int top, const char *output, tilesift_error *error) {
    if (!number_check(top, -1, INT_MAX, "--top", error) ||
        !generate_moves(generator, rules, board, in_hand, top < 0 ? SIZE_MAX : (size_t)top, error))
        return false;
    buffer rows = {0};
    buffer cell = {0};
    buffer_append_string(&rows, "square,word,score,leave\n");
    for (size_t index = 0; index < BUFFER_COUNT(move, &generator->found); index++) {
        const move *found = &BUFFER_ITEMS(move, &generator->found)[index];
        rack leave = *in_hand;
        for (size_t i = 0; i < found->length; i++)
            rack_take(&leave, found->pieces[i]);
        square_append(&rows, found->start, found->step);
        buffer_append_byte(&rows, ',');
        append_cell(&rows, &rules->alphabet.set, found->pieces, found->length, &cell);
        buffer_printf(&rows, ",%" PRId64 ",", found->score);
        append_cell(&rows, &rules->alphabet.set, leave.pieces, leave.size, &cell);
        buffer_append_byte(&rows, '\n');
    }
    buffer_free(&cell);
    return sink_save_and_free(output, &rows, error);
}

tilesift_status tilesift_game_list_moves(tilesift_game *game, int top, const char *output,
                                         tilesift_error *error) {
    const game_state *state = &game->state;
    rack in_hand = state->over ? (rack){0} : state->players[state->turn].rack;
    return error_status(
        game_need_lexicon(game, error) && game_check_output(game, output, error) &&
            write_moves(&game->generator, game->rules, &state->board, &in_hand, top, output, error),
        error);
}

tilesift_status tilesift_game_list_position_moves(const tilesift_game_rules *rules, const char *cgp, int top,
                                                  const char *output, const tilesift_run_options *run,
                                                  tilesift_error *error) {
    move_generator *generator = calloc(1, sizeof *generator);
    if (generator == NULL)
        return error_status(error_memory(error), error);
    monitor watcher;
    game_rules *loaded = NULL;
    position board;
    rack in_hand;
    bool done =
        monitor_init(&watcher, run, error) && game_rules_new(rules, true, output, &watcher, &loaded, error) &&
        (position_parse(loaded, text_of(cgp), &board, &in_hand, error) || error_at(error, "--position", 0)) &&
        write_moves(generator, loaded, &board, &in_hand, top, output, error);
    game_rules_free(loaded);
    move_generator_free(generator);
    free(generator);
    return error_status(done, error);
}
