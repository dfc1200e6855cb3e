#include "game/records/analysis_page.h"

#include <inttypes.h>

#include "core/base/escape.h"
#include "core/base/number.h"
#include "game/learning/strategy.h"
#include "game/model/notation.h"
#include "game/model/placement.h"

#define COLUMNS "file,line,player,rack,played,score,best,best_score,loss"

/* False if the move has tiles that the rack lacks, or does not say which. */
static bool find_kept(const rack *held, const move *played, rack *kept) {
    bool swaps_all = played->kind == MOVE_EXCHANGE && played->length == held->size;
    size_t leaving = played->kind == MOVE_PLACE ? move_count_new(played) : played->length;
    *kept = swaps_all ? (rack){0} : rack_after(held, played);
    return kept->size + leaving == held->size;
}

static bool assess_by_equity(const replay *record, move_generator *generator, assessment *found,
                             tilesift_error *error) {
    move_query query = move_query_for(&record->state);
    const move *played = &record->turn.played;
    rack kept;
    if (!generate_best(generator, &query, &found->best, record->watcher, error))
        return false;
    found->knows_loss = find_kept(query.in_hand, played, &kept) || !game_rules_have_leaves(query.rules);
    found->loss = equity_of(0, found->best.kept - value_of_leave(&query, &kept));
    found->loss.points = score_add(found->loss.points + found->best.move.score, -played->score);
    found->loss = found->loss.points < 0 || !found->knows_loss ? (equity){0} : found->loss;
    return true;
}

/* The played move as the solver takes it. False if it is none that the rack and the board allow. */
static bool find_legal_move(const replay *record, const endgame *problem, move *legal) {
    tilesift_error ignored;
    rack kept;
    /* With an empty bag, an exchange can only be a lost turn. */
    *legal = record->turn.played.kind == MOVE_PLACE ? record->turn.played : (move){.kind = MOVE_PASS};
    return legal->kind == MOVE_PASS ||
           (!record->turn.is_illegal && find_kept(&problem->racks[0], legal, &kept) &&
            placement_check(problem->rules, problem->board, legal, &ignored));
}

static bool assess_by_solving(const endgame *problem, move legal, bool with_line, assessment *found,
                              tilesift_error *error) {
    if (!(with_line ? endgame_find_line(problem, &found->line, error)
                    : endgame_rank_moves(problem, 1, &found->line, error)))
        return false;
    endgame_move best = *BUFFER_ITEMS(endgame_move, &found->line);
    bool was_found = best.move.kind == legal.kind && move_compare(&best.move, &legal) == 0;
    endgame_move played = was_found ? best : (endgame_move){.move = legal};
    if (!was_found && !endgame_judge_move(problem, &played, error))
        return false;
    found->best = (ranked_move){.move = best.move};
    /* An unlisted word, or an estimate, may come out ahead. */
    found->loss = (equity){MAX(best.spread - played.spread, 0), 0};
    found->knows_loss = true;
    found->basis = best.is_exact && played.is_exact ? BASIS_ENDGAME : BASIS_ESTIMATE;
    return true;
}

static bool assess(const replay *record, move_generator *generator, bool with_line, assessment *found,
                   tilesift_error *error) {
    endgame problem;
    move legal;
    tilesift_error ignored;
    found->line.size = 0;
    if (game_rules_have_leaves(record->state.rules) && replay_pose_endgame(record, &problem, &ignored) &&
        find_legal_move(record, &problem, &legal)) {
        monitor watcher = {.options = record->watcher->options};
        /* The run counts records, not positions. */
        watcher.options.progress = NULL;
        problem.budget = ENDGAME_USUAL_BUDGET;
        problem.monitor = &watcher;
        if (assess_by_solving(&problem, legal, with_line, found, error))
            return true;
        if (!endgame_is_beyond_solver(error))
            return false;
    }
    found->line.size = 0;
    found->basis = BASIS_EQUITY;
    return assess_by_equity(record, generator, found, error);
}

static void append_row(const replay *record, const assessment *found, buffer *cell, buffer *rows) {
    static const char *const basis_names[] = {"equity", "endgame", "estimate"};
    const gcg_event *event = &record->turn.event;
    const game_rules *rules = record->state.rules;
    escape_csv(rows, text_of(record->file), CSV_STANDARD);
    buffer_printf(rows, ",%" PRIu64 ",", record->turn.line);
    escape_csv(rows, event->nickname, CSV_STANDARD);
    buffer_append_byte(rows, ',');
    escape_csv(rows, event->rack, CSV_STANDARD);
    buffer_append_byte(rows, ',');
    recorded_turn_append(&record->turn, cell);
    escape_csv_and_clear(rows, cell);
    buffer_printf(rows, ",%" PRId64 ",", event->score);
    move_append(cell, &rules->alphabet.set, &found->best.move);
    escape_csv_and_clear(rows, cell);
    buffer_printf(rows, ",%" PRId64 ",", found->best.move.score);
    if (!game_rules_have_leaves(rules))
        buffer_append_number(rows, (uint64_t)found->loss.points);
    else if (found->knows_loss)
        equity_append(rows, found->loss);
    if (game_rules_have_leaves(rules))
        buffer_printf(rows, ",%s", basis_names[found->basis]);
    buffer_append_byte(rows, '\n');
}

bool analyse_record(replay *record, size_t number, bool with_page, move_generator *generator,
                    record_results *results, tilesift_error *error) {
    game_review review = {.number = number};
    assessment found = {0};
    buffer cell = {0};
    gcg_step step = GCG_FAILED;
    bool done = true;
    while (done && (step = replay_next(record, error)) == GCG_EVENT) {
        bool has_rack = record->turn.event.rack.size > 0;
        done = !has_rack || assess(record, generator, with_page, &found, error);
        if (done && has_rack)
            append_row(record, &found, &cell, &results->rows);
        if (done && with_page)
            game_review_add_turn(&review, record, has_rack ? &found : NULL);
    }
    done = done && step == GCG_END;
    if (done && with_page)
        game_review_write(&review, record, &results->page);
    game_review_free(&review);
    buffer_free(&found.line);
    buffer_free(&cell);
    return done && buffer_check(&results->rows, error) && buffer_check(&results->page, error);
}

static bool analyse_file(const record_request *request, const record_file *file, size_t number,
                         void *generator, const monitor *watcher, record_results *results,
                         tilesift_error *error) {
    replay record;
    bool done = replay_open(&record, file->rules, buffer_text(&file->content), file->name, watcher, error) &&
                analyse_record(&record, number, request->html != NULL, generator, results, error);
    replay_free(&record);
    return done;
}

static void free_generator(void *generator) {
    move_generator_free(generator);
}

tilesift_status tilesift_game_analyse(const tilesift_game_rules *rules, const char *const *paths,
                                      size_t count, const char *output, const char *html,
                                      const tilesift_run_options *run, tilesift_error *error) {
    tilesift_game_rules options = game_rules_or_defaults(rules);
    game_strategy strategy = STRATEGY_LEARNED;
    if (!strategies_parse(options.strategy, options.leaves, strategy, &strategy, 1, error))
        return error->status;
    record_task task = {strategy == STRATEGY_SCORE ? COLUMNS "\n" : COLUMNS ",basis\n",
                        true,
                        analysis_page_start,
                        ANALYSIS_PAGE_END,
                        sizeof(move_generator),
                        free_generator,
                        analyse_file};
    uint64_t faults = 0;
    record_request request = {rules, paths, count, output, html, run};
    bool done = record_run(&request, &task, &faults, error);
    return error_status(done, error);
}
