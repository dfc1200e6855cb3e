#include "game/play/solve.h"

#include <inttypes.h>

#include "core/base/escape.h"
#include "core/parallel/threads.h"
#include "game/model/notation.h"
#include "game/model/stated_rules.h"
#include "io/codecs/sink.h"

static void append_rows(const tile_set *set, const buffer *line, const text names[2], buffer *rows) {
    buffer cell = {0};
    buffer_append_string(rows, "player,move,score,spread\n");
    for (size_t i = 0; i < BUFFER_COUNT(endgame_move, line); i++) {
        const endgame_move *turn = &BUFFER_ITEMS(endgame_move, line)[i];
        escape_csv(rows, names[i % 2], CSV_STANDARD);
        buffer_append_byte(rows, ',');
        move_append(&cell, set, &turn->move);
        escape_csv_and_clear(rows, &cell);
        buffer_printf(rows, ",%" PRId64 ",%" PRId64 "\n", turn->move.score, turn->spread);
    }
    buffer_free(&cell);
}

bool write_best_line(endgame problem, const text names[2], const char *output, monitor *watcher,
                     tilesift_error *error) {
    problem.threads = threads_choose(watcher->options.threads);
    problem.monitor = watcher;
    sink *out = NULL;
    buffer line = {0};
    buffer rows = {0};
    /* An output that cannot be written should fail before a long search. */
    bool done = sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, watcher}, &out, error) &&
                endgame_find_line(&problem, &line, error) && buffer_check(&line, error);
    if (done) {
        append_rows(&problem.rules->alphabet.set, &line, names, &rows);
        /* The search's total was not known, so only this says that it has ended. */
        monitor_progress(watcher, 1, 1);
    }
    done = done && monitor_check(watcher, error) && sink_write(out, &rows, error) && sink_commit(out, error);
    sink_close(out);
    buffer_free(&line);
    buffer_free(&rows);
    return done;
}

tilesift_status tilesift_game_solve_position(const tilesift_game_rules *rules, const char *cgp,
                                             const char *output, const tilesift_run_options *run,
                                             tilesift_error *error) {
    tilesift_game_rules options = rules_for_solving(rules);
    monitor watcher;
    game_rules *loaded = NULL;
    position board;
    endgame problem;
    bool done = monitor_init(&watcher, run, error) &&
                position_apply_statements(text_of(cgp), &options, error) &&
                game_rules_new(&options, true, output, &watcher, &loaded, error) &&
                (endgame_pose_position(&problem, loaded, text_of(cgp), &board, error) ||
                 error_at(error, "--position", 0)) &&
                write_best_line(problem, (const text[]){text_of("A"), text_of("B")}, output, &watcher, error);
    game_rules_free(loaded);
    return error_status(done, error);
}
