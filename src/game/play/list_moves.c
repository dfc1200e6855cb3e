/* The legal moves of a game or a position, as CSV. */
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "game/learning/strategy.h"
#include "game/model/notation.h"
#include "game/model/stated_rules.h"
#include "game/play/game.h"
#include "io/codecs/sink.h"

static void append_row(const move_query *query, const ranked_move *ranked, buffer *cell, buffer *rows) {
    const tile_set *set = &query->rules->alphabet.set;
    const move *found = &ranked->move;
    rack kept = rack_after(query->in_hand, found);
    if (found->kind == MOVE_PLACE)
        square_append(rows, found->start, found->step);
    else
        buffer_append_string(cell, "exchange ");
    buffer_append_byte(rows, ',');
    pieces_append(cell, set, found->pieces, found->length);
    escape_csv_and_clear(rows, cell);
    buffer_append_byte(rows, ',');
    buffer_append_number(rows, (uint64_t)found->score);
    buffer_append_byte(rows, ',');
    pieces_append(cell, set, kept.pieces, kept.size);
    escape_csv_and_clear(rows, cell);
    if (query->leaves != NULL) {
        buffer_append_byte(rows, ',');
        equity_append(rows, equity_of(found->score, ranked->kept));
    }
    buffer_append_byte(rows, '\n');
}

static bool write_rows(const move_list *found, const move_query *query, sink *out, const monitor *watcher,
                       tilesift_error *error) {
    enum { BLOCK_SIZE = 256 << 10 };
    buffer rows = {0};
    buffer cell = {0};
    bool written = true;
    buffer_printf(&rows, "square,word,score,leave%s\n", query->leaves != NULL ? ",equity" : "");
    for (size_t index = 0; written && index < found->count; index++) {
        if (rows.size >= BLOCK_SIZE) {
            written = monitor_check(watcher, error) && sink_write(out, &rows, error);
            rows.size = 0;
        }
        ranked_move ranked = move_list_at(found, index);
        append_row(query, &ranked, &cell, &rows);
    }
    written = written && sink_write(out, &rows, error) && monitor_check(watcher, error);
    buffer_free(&rows);
    buffer_free(&cell);
    return written;
}

bool write_moves(const move_query *query, int top, const char *output, const monitor *watcher,
                 tilesift_error *error) {
    move_generator *generator = calloc(1, sizeof *generator);
    if (generator == NULL)
        return error_memory(error);
    sink *out = NULL;
    bool done = number_check(top, -1, INT_MAX, "--top", error) &&
                sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, watcher}, &out, error) &&
                generate_moves(generator, query, top < 0 ? SIZE_MAX : (size_t)top, watcher, error) &&
                write_rows(&generator->found, query, out, watcher, error) && sink_commit(out, error);
    sink_close(out);
    move_generator_free(generator);
    free(generator);
    return done;
}

tilesift_status tilesift_game_list_moves(tilesift_game *game, int top, const char *output,
                                         tilesift_error *error) {
    move_query query = move_query_for(&game->state);
    query.leaves = game->has_strategy ? query.leaves : NULL;
    return error_status(game_need_lexicon(game, error) && game_check_output(game, output, error) &&
                            write_moves(&query, top, output, &(monitor){0}, error),
                        error);
}

tilesift_status tilesift_game_list_position_moves(const tilesift_game_rules *rules, const char *cgp, int top,
                                                  const char *output, const tilesift_run_options *run,
                                                  tilesift_error *error) {
    enum { PLAYERS = 2 };
    tilesift_game_rules options = game_rules_or_defaults(rules);
    monitor watcher;
    if (!monitor_init(&watcher, run, error) || !position_apply_statements(text_of(cgp), &options, error))
        return error->status;
    game_rules *loaded = NULL;
    position board;
    rack in_hand;
    bool done =
        strategy_load_rules(&options, STRATEGY_SCORE, output, &watcher, &loaded, error) &&
        (position_parse(loaded, text_of(cgp), &board, &in_hand, error) || error_at(error, "--position", 0)) &&
        write_moves(&(move_query){loaded, &board, &in_hand, bag_count_from_board(loaded, &board, PLAYERS),
                                  game_rules_leaves(loaded)},
                    top, output, &watcher, error);
    game_rules_free(loaded);
    return error_status(done, error);
}
