/* Looking at the position of a saved game or of a record, at any turn. */
#include "core/base/number.h"
#include "game/play/saved.h"
#include "game/play/solve.h"
#include "game/records/record_encoding.h"
#include "game/records/replay.h"
#include "game/records/rules_cache.h"
#include "game/views/views.h"
#include "io/codecs/sink.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/text/text_file.h"

typedef struct {
    const char *path;
    tilesift_game_rules rules;
    int turn; /* from 1; -1 is the end */
    bool needs_lexicon;
    const char *output;
    const tilesift_run_options *run;
} study_request;

/* Zeroed, it can be freed. */
typedef struct {
    monitor watcher;
    tilesift_game *game; /* NULL for a record */
    rules_cache cache;
    record_file file;
    replay record;
} study;

static const game_state *state_of(const study *self) {
    return self->game != NULL ? &self->game->state : &self->record.state;
}

static bool has_own_rules(const tilesift_game_rules *given) {
    return given->board || given->tiles || given->ending || given->rack_size != DEFAULT_RACK_SIZE ||
           (given->bonus >= 0 && given->bonus != DEFAULT_BONUS) ||
           list_options_first_given(&LIST_OPTIONS_OF(given, list_)) || given->lowercase_only ||
           given->encoding;
}

static bool open_saved_game(study *self, const study_request *request, tilesift_error *error) {
    if (has_own_rules(&request->rules))
        return error_argument(error,
                              "a saved game has its own board, tiles and rules; leave those options out");
    if (!game_load_content(buffer_text(&self->file.content), request->path, &self->game, error))
        return false;
    tilesift_game *game = self->game;
    const char *leaves = request->rules.leaves;
    const char *strategy =
        request->rules.strategy == NULL && leaves == NULL ? "score" : request->rules.strategy;
    return turn_number_check(request->turn, tilesift_game_move_count(game), self->file.name, error) &&
           (request->turn < 0 || game_go_back(game, (size_t)request->turn - 1, error)) &&
           (!request->needs_lexicon ||
            (tilesift_game_resume(game, request->rules.lexicon, NULL, request->run, error) == TILESIFT_OK &&
             tilesift_game_set_strategy(game, strategy, leaves, request->run, error) == TILESIFT_OK)) &&
           game_check_output(game, request->output, error) &&
           output_check_not_input(request->output, leaves, error);
}

static bool open_record(study *self, const study_request *request, tilesift_error *error) {
    record_file *file = &self->file;
    rules_cache_init(&self->cache, &request->rules, request->needs_lexicon, request->output);
    return record_file_decode(file, &self->cache, &self->watcher, error) &&
           replay_open(&self->record, file->rules, buffer_text(&file->content), file->name, &self->watcher,
                       error) &&
           replay_seek(&self->record, request->turn, error);
}

/* Tells the two kinds of file apart by their content. */
static bool study_open(study *self, const study_request *request, tilesift_error *error) {
    record_file *file = &self->file;
    file->name = input_name(request->path);
    return monitor_init(&self->watcher, request->run, error) &&
           output_check_not_input(request->output, request->path, error) &&
           text_file_read_bytes(request->path, TEXT_FILE_LIMIT, &file->stored, error) &&
           record_decode(buffer_text(&file->stored), file->name, request->rules.encoding, &file->content,
                         error) &&
           (is_saved_game(buffer_text(&file->content)) ? open_saved_game : open_record)(self, request, error);
}

static void study_free(study *self) {
    tilesift_game_free(self->game);
    replay_free(&self->record);
    record_file_free(&self->file);
    rules_cache_free(&self->cache);
}

static bool show(const study *self, tilesift_game_form form, const char *output, tilesift_error *error) {
    if (form == TILESIFT_GAME_GCG && self->game == NULL)
        return error_argument(error, "%s: this is a record already; --gcg is for a saved game",
                              self->file.name);
    buffer content = {0};
    return game_write(state_of(self), form, &self->watcher, &content, error) &&
           sink_save_and_free(output, &content, error);
}

tilesift_status tilesift_game_show_file(const tilesift_game_rules *rules, const char *path, int turn,
                                        tilesift_game_form form, const char *output,
                                        const tilesift_run_options *run, tilesift_error *error) {
    study self = {0};
    study_request request = {path, game_rules_or_defaults(rules), turn, false, output, run};
    bool done = study_open(&self, &request, error) && show(&self, form, output, error);
    study_free(&self);
    return error_status(done, error);
}

static bool list_moves(const study *self, int top, const char *output, tilesift_error *error) {
    move_query query = move_query_for(state_of(self));
    if (self->game == NULL && query.in_hand->size == 0)
        return error_input(error, self->file.name, self->record.has_turn ? self->record.turn.line : 0,
                           "the record gives no rack %s; choose one of its %zu turns with --turn%s",
                           self->record.has_turn ? "for this turn" : "at its end", self->record.turn_count,
                           self->record.has_turn || state_of(self)->over ? "" : ", or add #rack1 or #rack2");
    return write_moves(&query, top, output, &self->watcher, error);
}

tilesift_status tilesift_game_list_file_moves(const tilesift_game_rules *rules, const char *path, int turn,
                                              int top, const char *output, const tilesift_run_options *run,
                                              tilesift_error *error) {
    study self = {0};
    study_request request = {path, game_rules_or_defaults(rules), turn, true, output, run};
    bool done = study_open(&self, &request, error) && list_moves(&self, top, output, error);
    study_free(&self);
    return error_status(done, error);
}

static bool solve(study *self, const char *output, tilesift_error *error) {
    const replay *record = &self->record;
    endgame problem;
    if (!(self->game != NULL ? endgame_pose_game(&problem, state_of(self), error)
                             : replay_pose_endgame(record, &problem, error)))
        return error_at(error, self->file.name, record->has_turn ? record->turn.line : 0);
    text names[2];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t index = (state_of(self)->turn + i) % COUNT_OF(names);
        names[i] = self->game != NULL ? text_of(state_of(self)->players[index].name)
                                      : replay_nickname(record, index);
    }
    return write_best_line(problem, names, output, &self->watcher, error);
}

tilesift_status tilesift_game_solve_file(const tilesift_game_rules *rules, const char *path, int turn,
                                         const char *output, const tilesift_run_options *run,
                                         tilesift_error *error) {
    study self = {0};
    study_request request = {path, rules_for_solving(rules), turn, true, output, run};
    bool done = study_open(&self, &request, error) && solve(&self, output, error);
    study_free(&self);
    return error_status(done, error);
}
