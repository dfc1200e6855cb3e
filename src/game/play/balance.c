/* `game balance`: trying tile sets, and tuning one. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "game/design/balance_page.h"
#include "game/design/tuning.h"
#include "game/model/state.h"
#include "io/codecs/sink.h"
#include "io/files/input_file.h"
#include "reader/archives/affix_files.h"

/* Zeroed, it can be freed. */
typedef struct {
    tilesift_game_rules options;
    monitor watcher;
    trial_plan plan;
    set_trial *trials;
    size_t count;
    sink *rows;
    sink *page;
} balancing;

static bool check_no_strategy(const tilesift_game_rules *options, tilesift_error *error) {
    return (options->strategy == NULL && options->leaves == NULL) ||
           error_argument(error,
                          "a set is tried by its own learned values; leave out the strategy and the leaves");
}

static bool check_output(const balancing *self, const char *output, tilesift_error *error) {
    for (size_t i = 0; i < self->count; i++)
        if (!output_check_not_input(output, tile_set_file(self->trials[i].name), error))
            return false;
    return output_check_not_list(output, self->options.lexicon, self->options.list_affixes, error) &&
           output_check_not_input(output, self->options.board, error);
}

/* A mistyped set should not wait for the others' games. */
static bool name_sets(balancing *self, const char *const *sets, size_t count, tilesift_error *error) {
    if (count > 0 && self->options.tiles != NULL)
        return error_argument(error, "name the sets either before the options or with --tiles, and not both");
    if (count > 1 && self->options.lexicon != NULL && !input_can_be_read_again(self->options.lexicon))
        return input_check(self->options.lexicon, &(uint64_t){0}, error) &&
               error_argument(error,
                              "%s: a pipe can be read only once, and each set needs the lexicon; name a file",
                              input_name(self->options.lexicon));
    self->count = count > 0 ? count : 1;
    if ((self->trials = calloc(self->count, sizeof *self->trials)) == NULL)
        return error_memory(error);
    for (size_t i = 0; i < self->count; i++) {
        set_trial *trial = &self->trials[i];
        trial->name = count > 0 ? sets[i] : self->options.tiles != NULL ? self->options.tiles : "english";
        const char *file = tile_set_file(trial->name);
        bool is_pipe =
            file != NULL && input_check(file, &(uint64_t){0}, error) && !input_can_be_read_again(file);
        if (!is_pipe && !tile_set_load(&trial->set, trial->name, error))
            return false;
    }
    return true;
}

static bool try_sets(balancing *self, tilesift_error *error) {
    bool tells_margins = self->page != NULL || self->watcher.options.notice != NULL;
    bool done = true;
    for (size_t i = 0; done && i < self->count; i++) {
        game_rules *rules = NULL;
        set_trial *trial = &self->trials[i];
        self->options.tiles = trial->name;
        done = game_rules_new(&self->options, true, NULL, &self->watcher, &rules, error) &&
               set_trial_run(trial, rules, &self->plan, error) &&
               (!tells_margins ||
                find_learning_margins(rules, trial->values, &self->watcher, &trial->margins, error));
        if (done && !set_trial_has_values(trial))
            monitor_notice(&self->watcher,
                           "warning: %s: no values could be learned, so a value or imbalance of 0 says "
                           "nothing; " LEARNING_ADVICE,
                           trial->name);
        game_rules_free(rules);
    }
    return done;
}

static void append_set_row(const set_trial *trial, buffer *out) {
    escape_csv(out, text_of(trial->name), CSV_STANDARD);
    buffer_printf(out, ",%" PRIu64 ",", trial->games);
    for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        append_decimal(out, set_trial_mean(trial, kind));
        buffer_append_byte(out, ',');
    }
    append_decimal(out, set_trial_imbalance(trial));
    buffer_append_byte(out, '\n');
}

static void append_tile_rows(const set_trial *trial, buffer *out) {
    tile_kind kinds[MAX_TILE_KINDS];
    for (size_t i = 0, count = list_kinds_in_bag(&trial->set, kinds); i < count; i++) {
        const tile *shown = kinds[i] > 0 ? &trial->set.tiles[kinds[i] - 1] : NULL;
        escape_csv(out, text_of(trial->name), CSV_STANDARD);
        buffer_append_byte(out, ',');
        escape_csv(out, text_of(shown != NULL ? shown->name : "?"), CSV_STANDARD);
        buffer_printf(out, ",%u,%u,", kind_copies(&trial->set, kinds[i]),
                      shown != NULL ? shown->points : trial->set.blank_points);
        append_decimal(out, trial->values[kinds[i]]);
        buffer_append_byte(out, ',');
        append_decimal(out, set_trial_turns_held(trial, kinds[i]));
        buffer_append_byte(out, ',');
        append_decimal(out, set_trial_left_over(trial, kinds[i]));
        buffer_append_byte(out, '\n');
    }
}

static void append_margin(buffer *out, const char *before, double margin, int decimals, const char *after) {
    buffer_append_string(out, before);
    buffer_append_quotient(out, margin, 1, decimals);
    buffer_append_string(out, after);
}

/* The widest over the sets. */
static void note_margins(const balancing *self, bool by_tile) {
    static const char *const names[] = {" in mean_score, ", " in bingos, ", " in exchanges, ",
                                        " in first_wins, "};
    const double worst_share_margin = 0.98;
    buffer margins = {0};
    if (self->plan.games < MIN_GAMES_FOR_MARGINS) {
        buffer_printf(&margins, "unknown in the means of fewer than %d games, ", MIN_GAMES_FOR_MARGINS);
    } else if (by_tile) {
        append_margin(&margins, "", worst_share_margin / sqrt((double)self->plan.games), 3,
                      " at most in left_over, ");
    } else {
        for (figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
            double widest = 0;
            for (size_t i = 0; i < self->count; i++)
                widest = fmax(widest, set_trial_margin(&self->trials[i], kind));
            append_margin(&margins, "", widest, kind == FIGURE_SCORE ? 1 : 3, names[kind]);
        }
    }
    double learned = 0;
    for (const set_trial *trial = self->trials; trial < self->trials + self->count; trial++)
        learned = fmax(learned, by_tile ? trial->margins.value : trial->margins.imbalance);
    append_margin(&margins, "and about ", learned, 2, by_tile ? " in value" : " in imbalance");
    monitor_notice(&self->watcher,
                   "note: the sampling error (95%%) is %s; two figures may differ by 1.4 times that through "
                   "chance alone",
                   buffer_string(&margins));
    buffer_free(&margins);
}

static bool write_results(const balancing *self, bool by_tile, tilesift_error *error) {
    buffer rows = {0};
    buffer page = {0};
    buffer_append_string(&rows, by_tile ? "tiles,tile,count,points,value,turns_held,left_over\n"
                                        : "tiles,games,mean_score,bingos,exchanges,first_wins,imbalance\n");
    for (size_t i = 0; i < self->count; i++)
        (by_tile ? append_tile_rows : append_set_row)(&self->trials[i], &rows);
    if (self->page != NULL)
        balance_page_write(self->trials, self->count, &page);
    bool done =
        (self->rows == NULL || sink_write(self->rows, &rows, error)) &&
        (self->page == NULL || (sink_write(self->page, &page, error) && sink_commit(self->page, error))) &&
        (self->rows == NULL || sink_commit(self->rows, error));
    buffer_free(&rows);
    buffer_free(&page);
    if (done)
        note_margins(self, by_tile);
    return done;
}

static bool open_output(balancing *self, const char *path, sink **opened, tilesift_error *error) {
    return path == NULL || (check_output(self, path, error) &&
                            sink_open(&(sink_plan){path, OUTPUT_REPLACE, 1, &self->watcher}, opened, error));
}

tilesift_status tilesift_game_balance(const tilesift_game_rules *rules, const char *const *sets,
                                      size_t set_count, const tilesift_game_trial *trial, bool by_tile,
                                      const char *output, const char *html, const tilesift_run_options *run,
                                      tilesift_error *error) {
    balancing self = {.options = game_rules_or_defaults(rules)};
    bool done = check_no_strategy(&self.options, error) && monitor_init(&self.watcher, run, error) &&
                trial_plan_init(&self.plan, trial, &self.watcher, error) &&
                name_sets(&self, sets, set_count, error) && output_check_distinct(output, html, error) &&
                open_output(&self, output, &self.rows, error) &&
                open_output(&self, html, &self.page, error) && try_sets(&self, error) &&
                write_results(&self, by_tile, error);
    sink_close(self.rows);
    sink_close(self.page);
    free(self.trials);
    return error_status(done, error);
}

static void note_tuning(const monitor *watcher, imbalances found) {
    buffer figures = {0};
    append_decimal(&figures, found.before);
    if (found.after != found.before) {
        buffer_append_string(&figures, " to ");
        append_decimal(&figures, found.after);
        append_margin(&figures, ", with a sampling error (95%) of about ", found.margins.imbalance, 2, "");
    }
    monitor_notice(watcher,
                   found.after != found.before ? "note: imbalance goes from %s"
                                               : "note: imbalance stays at %s, as no other points did better",
                   buffer_string(&figures));
    buffer_free(&figures);
}

tilesift_status tilesift_game_tune(const tilesift_game_rules *rules, const tilesift_game_trial *trial,
                                   const char *output, const tilesift_run_options *run,
                                   tilesift_error *error) {
    tilesift_game_rules options = game_rules_or_defaults(rules);
    monitor watcher;
    trial_plan plan;
    game_rules *loaded = NULL;
    sink *out = NULL;
    buffer file = {0};
    imbalances found = {0};
    bool done =
        check_no_strategy(&options, error) && monitor_init(&watcher, run, error) &&
        trial_plan_init(&plan, trial, &watcher, error) &&
        game_rules_new(&options, true, output, &watcher, &loaded, error) &&
        game_check_players(loaded, plan.players, plan.player_count, error) &&
        sink_open(&(sink_plan){output, OUTPUT_REPLACE, 1, &watcher}, &out, error) &&
        tune_points(loaded, (learning_plan){plan.games > USUAL_TRIAL_GAMES ? plan.games : 0, plan.seed},
                    &watcher, &found, error);
    if (done)
        tile_set_write(&loaded->alphabet.set, &file);
    done = done && sink_write(out, &file, error) && sink_commit(out, error);
    if (done)
        note_tuning(&watcher, found);
    buffer_free(&file);
    sink_close(out);
    game_rules_free(loaded);
    return error_status(done, error);
}
