#include "game/play/saved.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "game/model/notation.h"
#include "game/play/saved_readings.h"
#include "game/views/views.h"
#include "io/codecs/sink.h"
#include "io/files/input_file.h"
#include "io/text/text_file.h"
#include "reader/archives/affix_files.h"

/* As an array of lines, for a person to read. It empties `lines`. */
static dom_value *lines_to_json(buffer *lines) {
    dom_value *array = lines->failed ? NULL : dom_new_array();
    text rest = buffer_text(lines);
    for (text line; text_next_line(&rest, &line);)
        dom_push(&array, dom_new_string(line));
    lines->size = 0;
    return array;
}

/* The format has no Turkish case: a blank i is whichever of I and İ comes first, and the other is in
 * brackets. Every release reads it so. */
static void use_stored_notation(game_rules *rules) {
    tile_set_choose_lower_case(&rules->alphabet.set, false);
}

/* `rules` are the game's, in the stored notation. */
static dom_value *game_to_json(const tilesift_game *self, const game_rules *rules) {
    game_state state = self->state;
    state.rules = rules;
    buffer lines = {0};
    dom_value *root = dom_new_object();
    /* An older game has readings only if the reader has been found to give its words. */
    bool has_readings = rules->readings.size > 0;
    dom_put(&root, "format",
            dom_new_integer(has_readings ? SAVED_GAME_FORMAT : LAST_FORMAT_WITHOUT_READINGS));
    board_write(&rules->layout, &lines);
    dom_put(&root, "board", lines_to_json(&lines));
    tile_set_write(&rules->alphabet.set, &lines);
    dom_put(&root, "tiles", lines_to_json(&lines));
    dom_put(&root, "rack_size", dom_new_integer((int64_t)rules->rack_size));
    dom_put(&root, "bonus", dom_new_integer(rules->bonus));
    dom_put(&root, "ending", dom_new_string(text_of(game_ending_names[rules->ending])));
    dom_put(&root, "lexicon", dom_new_string(text_of(self->lexicon_path)));
    list_options_put(&rules->lexicon_options, "list_", &root);
    if (rules->lowercase_only)
        dom_put(&root, "lowercase_only", dom_new_boolean(true));
    if (has_readings)
        dom_put(&root, "readings", readings_to_json(&rules->readings));
    /* These two are text, since many readers of JSON lose the low digits of 64 bits. */
    dom_put(&root, "lexicon_checksum", dom_new_formatted("%" PRIu64, self->lexicon_checksum));
    dom_put(&root, "seed", dom_new_formatted("%" PRIu64, self->seed));
    for (size_t i = 0; i < self->name_count; i++)
        buffer_printf(&lines, "%s\n", self->names[i]);
    dom_put(&root, "players", lines_to_json(&lines));
    for (size_t i = 0; i < BUFFER_COUNT(turn_record, &self->state.history); i++) {
        move_append(&lines, &rules->alphabet.set, &BUFFER_ITEMS(turn_record, &self->state.history)[i].move);
        buffer_append_byte(&lines, '\n');
    }
    dom_put(&root, "moves", lines_to_json(&lines));
    game_append_cgp(&state, &lines);
    dom_put(&root, "position", dom_take_string(&lines));
    buffer_free(&lines);
    return root;
}

tilesift_status tilesift_game_save(const tilesift_game *game, const char *path, bool replace,
                                   tilesift_error *error) {
    game_rules *stored = malloc(sizeof *stored);
    if (stored == NULL)
        return error_status(error_memory(error), error);
    *stored = *game->rules;
    use_stored_notation(stored);
    buffer content = {0};
    dom_finish(game_to_json(game, stored), &content);
    free(stored);
    bool saved =
        output_check_not_list(path, game->lexicon_path, game->rules->lexicon_options.affixes, error) &&
        sink_save(path, OUTPUT_DURABLE | (replace ? OUTPUT_REPLACE : OUTPUT_NEW), &content, error);
    buffer_free(&content);
    return error_status(saved, error);
}

static bool bad_member(const char *name, tilesift_error *error) {
    return error_set(error, TILESIFT_BAD_INPUT, "\"%s\" is missing or wrong", name);
}

static bool read_string(const dom_value *document, const char *name, const char **value,
                        tilesift_error *error) {
    *value = dom_text(dom_member(document, name)).data;
    return *value != NULL || bad_member(name, error);
}

static bool read_int(const dom_value *document, const char *name, int *value, tilesift_error *error) {
    int64_t stored = dom_integer_or(dom_member(document, name), INT64_MAX);
    *value = (int)stored;
    return *value == stored || bad_member(name, error);
}

static bool read_digits(const dom_value *document, const char *name, uint64_t *value, tilesift_error *error) {
    const char *digits = NULL;
    return read_string(document, name, &digits, error) &&
           (number_parse(text_of(digits), UINT64_MAX, value) || bad_member(name, error));
}

/* Replaces `strings`, an array of pointers into the document. */
static bool read_strings(const dom_value *document, const char *name, buffer *strings,
                         tilesift_error *error) {
    const dom_value *array = dom_member(document, name);
    strings->size = 0;
    for (size_t i = 0; i < dom_size(array); i++) {
        const char *item = dom_text(dom_item(array, i)).data;
        if (item == NULL)
            return bad_member(name, error);
        buffer_append(strings, (const void *)&item, sizeof item);
    }
    return (dom_kind_of(array) == DOM_ARRAY || bad_member(name, error)) && buffer_check(strings, error);
}

static bool read_lines(const dom_value *document, const char *name, buffer *strings, buffer *lines,
                       tilesift_error *error) {
    lines->size = 0;
    if (!read_strings(document, name, strings, error))
        return false;
    for (size_t i = 0; i < BUFFER_COUNT(const char *, strings); i++)
        buffer_printf(lines, "%s\n", BUFFER_ITEMS(const char *, strings)[i]);
    return buffer_check(lines, error);
}

static bool read_rules(tilesift_game *self, const dom_value *document, buffer *strings, buffer *lines,
                       tilesift_error *error) {
    tilesift_game_rules figures = TILESIFT_GAME_RULES_INIT;
    figures.lowercase_only = dom_is_true(dom_member(document, "lowercase_only"));
    list_options options;
    if (!list_options_get(&options, "list_", document))
        return error_set(error, TILESIFT_BAD_INPUT, "a member that starts with \"list_\" is wrong");
    self->rules = calloc(1, sizeof *self->rules);
    if (self->rules == NULL)
        return error_memory(error);
    if (!read_lines(document, "board", strings, lines, error) ||
        !board_parse(&self->rules->layout, buffer_text(lines), "board", error) ||
        !read_lines(document, "tiles", strings, lines, error) ||
        !tile_set_parse(&self->rules->alphabet.set, buffer_text(lines), "tiles", error) ||
        !read_int(document, "rack_size", &figures.rack_size, error) ||
        !read_int(document, "bonus", &figures.bonus, error) ||
        !read_string(document, "ending", &figures.ending, error) ||
        !game_rules_finish(self->rules, &figures, options, error) ||
        !read_string(document, "lexicon", &figures.lexicon, error) ||
        !read_digits(document, "lexicon_checksum", &self->lexicon_checksum, error))
        return false;
    if (dom_integer_or(dom_member(document, "format"), 0) > LAST_FORMAT_WITHOUT_READINGS &&
        !readings_from_json(dom_member(document, "readings"), &self->rules->readings))
        return bad_member("readings", error);
    self->lexicon_path = strdup(figures.lexicon);
    return buffer_check(&self->rules->readings, error) && (self->lexicon_path != NULL || error_memory(error));
}

static bool replay(tilesift_game *self, const dom_value *document, buffer *strings, buffer *cgp,
                   tilesift_error *error) {
    const char *stored = NULL;
    if (!read_digits(document, "seed", &self->seed, error) ||
        !read_strings(document, "players", strings, error) ||
        !game_seat_players(self, BUFFER_ITEMS(const char *, strings), BUFFER_COUNT(const char *, strings),
                           error) ||
        !read_strings(document, "moves", strings, error) ||
        !read_string(document, "position", &stored, error))
        return false;
    for (size_t i = 0; i < BUFFER_COUNT(const char *, strings); i++) {
        move played;
        bool ignored = false;
        if (!move_parse(&self->rules->alphabet, text_of(BUFFER_ITEMS(const char *, strings)[i]), &played,
                        &ignored, error) ||
            !game_check_move(&self->state, &played, false, error) || !game_apply(&self->state, played, error))
            return error_at(error, "moves", i + 1);
    }
    cgp->size = 0;
    game_append_cgp(&self->state, cgp);
    return buffer_check(cgp, error) &&
           (text_equals(buffer_text(cgp), text_of(stored)) ||
            error_set(error, TILESIFT_BAD_INPUT, "its moves do not lead to its \"position\""));
}

bool game_from_json(tilesift_game *self, const dom_value *document, const char *file, tilesift_error *error) {
    if (!dom_check_format(document, SAVED_GAME_FORMAT, "saved game", file, error))
        return false;
    buffer strings = {0};
    buffer lines = {0};
    bool read = read_rules(self, document, &strings, &lines, error);
    if (read) {
        tile_set *set = &self->rules->alphabet.set;
        use_stored_notation(self->rules);
        read = replay(self, document, &strings, &lines, error);
        tile_set_choose_lower_case(set, set->turkish_case);
    }
    buffer_free(&strings);
    buffer_free(&lines);
    if (!read && error->status != TILESIFT_NO_MEMORY)
        return error_input(error, file, 0, "this is not a whole saved game (%s); restore it from a copy",
                           error->message);
    return read;
}

static bool note_nearby_lexicon(tilesift_game *self, const char *path, tilesift_error *error) {
    const char *folder_end = strrchr(path, '/');
    const char *name = strrchr(self->lexicon_path, '/');
    buffer nearby = {0};
    buffer_append_text(&nearby, text_between(path, folder_end ? folder_end + 1 : path));
    buffer_append_string(&nearby, name ? name + 1 : self->lexicon_path);
    buffer_string(&nearby);
    self->nearby_lexicon_path = nearby.data;
    return buffer_check(&nearby, error);
}

bool game_load_content(text content, const char *path, tilesift_game **game, tilesift_error *error) {
    dom_value *document = NULL;
    *game = calloc(1, sizeof **game);
    bool loaded =
        (*game != NULL || error_memory(error)) && dom_parse(content, input_name(path), &document, error) &&
        game_from_json(*game, document, input_name(path), error) && note_nearby_lexicon(*game, path, error);
    dom_release(document);
    if (loaded && !path_is_standard(path))
        (*game)->loaded_from = realpath(path, NULL);
    return game_keep_if(loaded, game, error) == TILESIFT_OK;
}

tilesift_status tilesift_game_load(const char *path, tilesift_game **game, tilesift_error *error) {
    buffer content = {0};
    *game = NULL;
    bool loaded =
        text_file_read(path, &content, error) && game_load_content(buffer_text(&content), path, game, error);
    buffer_free(&content);
    return error_status(loaded, error);
}
