#include "game/play/study.h"

#include "game/play/saved.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/text/text_file.h"

static bool has_own_rules(const tilesift_game_rules *given) {
    return given->board || given->tiles || given->ending || given->rack_size != DEFAULT_RACK_SIZE ||
           (given->bonus >= 0 && given->bonus != DEFAULT_BONUS) || given->list_format || given->list_field ||
           given->list_encoding;
}

static bool open_saved_game(study *self, const study_request *request, tilesift_error *error) {
    /* The lexicon's notes were given when the game began. */
    tilesift_run_options run = request->watcher->options;
    run.notice = NULL;
    if (has_own_rules(request->rules))
        return error_argument(error,
                              "a saved game has its own board, tiles and rules; leave those options out");
    if (!game_load_content(buffer_text(&self->file.content), request->path, &self->game, error))
        return false;
    tilesift_game *game = self->game;
    size_t count = BUFFER_COUNT(turn_record, &game->state.history);
    const char *leaves = request->rules->leaves;
    self->state = &game->state;
    return turn_number_check(request->turn, count, self->file.name, error) &&
           (request->turn < 0 || game_go_back(game, (size_t)request->turn - 1, error)) &&
           (!request->needs_lexicon ||
            tilesift_game_open_lexicon(game, request->rules->lexicon, &run, error) == TILESIFT_OK) &&
           game_check_output(game, request->output, error) &&
           output_check_not_input(request->output, leaves, error) &&
           (leaves == NULL || tilesift_game_open_leaves(game, leaves, error) == TILESIFT_OK);
}

static bool open_record(study *self, const study_request *request, tilesift_error *error) {
    record_file *file = &self->file;
    self->state = &self->record.state;
    rules_cache_init(&self->cache, request->rules, request->needs_lexicon, request->output);
    return record_file_decode(file, &self->cache, request->watcher, error) &&
           replay_open(&self->record, file->rules, buffer_text(&file->content), file->name, request->watcher,
                       error) &&
           replay_seek(&self->record, request->turn, error);
}

bool study_open(study *self, const study_request *request, tilesift_error *error) {
    record_file *file = &self->file;
    file->name = input_name(request->path);
    return output_check_not_input(request->output, request->path, error) &&
           text_file_read_bytes(request->path, TEXT_FILE_LIMIT, &file->stored, error) &&
           text_file_decode(buffer_text(&file->stored), file->name, text_of(""), &file->content, error) &&
           (is_saved_game(buffer_text(&file->content)) ? open_saved_game : open_record)(self, request, error);
}

void study_free(study *self) {
    tilesift_game_free(self->game);
    replay_free(&self->record);
    record_file_free(&self->file);
    rules_cache_free(&self->cache);
}
