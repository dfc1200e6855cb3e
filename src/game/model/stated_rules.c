#include "game/model/stated_rules.h"

#include <stdlib.h>

#include "core/base/embedded.h"
#include "core/base/number.h"

/* The built-in rules that engines know by another name. */
static const char *engine_name(const char *ours) {
    static const char *const pairs[][2] = {
        {"standard", "CrosswordGame"}, {"super", "SuperCrosswordGame"}, {"super-english", "english_super"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (strcmp(ours, pairs[i][0]) == 0)
            return pairs[i][1];
    return ours;
}

/* Never a path, as the record may be anyone's. */
static const char *find_built_in(const char *const *names, text stated) {
    while (*names != NULL && !text_equals_ignore_case(stated, *names) &&
           !text_equals_ignore_case(stated, engine_name(*names)))
        names++;
    return *names;
}

void statement_apply(const statement *self, const tilesift_game_rules *given, tilesift_game_rules *options,
                     const monitor *watcher) {
    static const char *const words[][2] = {[STATES_TILES] = {"tile set", "--tiles"},
                                           [STATES_BOARD] = {"board", "--board"},
                                           [STATES_BONUS] = {"bonus", "--bonus"}};
    bool is_known = true;
    uint64_t bonus = 0;
    if (self->kind == STATES_TILES && given->tiles == NULL)
        is_known = (options->tiles = find_built_in(embedded_tilesets_names, self->value)) != NULL;
    else if (self->kind == STATES_BOARD && given->board == NULL)
        is_known = (options->board = find_built_in(embedded_boards_names, self->value)) != NULL;
    else if (self->kind == STATES_BONUS && given->bonus < 0 &&
             (is_known = number_parse(self->value, MAX_BONUS, &bonus)))
        options->bonus = (int)bonus;
    if (is_known)
        return;
    tilesift_error warning;
    error_fill(&warning, TILESIFT_BAD_INPUT,
               "the %s '%.*s' is not known, so the default is used; give the right one with %s",
               words[self->kind][0], TEXT_SHOWN(self->value), words[self->kind][1]);
    error_locate(&warning, self->file, self->line);
    monitor_notice(watcher, "warning: %s", warning.message);
}

void position_apply_statements(text cgp, tilesift_game_rules *options, const monitor *watcher) {
    static const char *const codes[] = {[STATES_TILES] = "ld", [STATES_BOARD] = "bdn", [STATES_BONUS] = "bb"};
    const tilesift_game_rules given = *options;
    text word;
    /* The rows and the racks. */
    for (int field = 0; field < 2; field++)
        text_next_token(&cgp, " \t\r\n", &word);
    for (text operation; text_next_token(&cgp, ";", &operation);) {
        /* The first comes after the scores, and a count of turns. */
        while (text_next_token(&operation, " \t\r\n", &word) && !ascii_is_letter(word.data[0]))
            continue;
        text value = text_of("");
        text_next_token(&operation, " \t\r\n", &value);
        for (statement_kind kind = STATES_TILES; kind <= STATES_BONUS; kind++)
            if (text_equals(word, text_of(codes[kind])))
                statement_apply(&(statement){kind, value, "--position", 0}, &given, options, watcher);
    }
}

typedef struct {
    game_rules built_in;
    buffer written[2];
} comparison;

/* Two are the same if they are written alike. NULL if no built-in one is. */
static const char *name_built_in(const game_rules *rules, statement_kind kind, comparison *space) {
    tilesift_error error;
    for (const char *const *name = kind == STATES_TILES ? embedded_tilesets_names : embedded_boards_names;
         *name != NULL; name++) {
        space->written[0].failed |=
            !(kind == STATES_TILES ? tile_set_load(&space->built_in.alphabet.set, *name, &error)
                                   : board_load(&space->built_in.layout, *name, &error));
        for (size_t i = 0; i < 2 && !space->written[0].failed; i++) {
            const game_rules *each = i == 0 ? rules : &space->built_in;
            space->written[i].size = 0;
            if (kind == STATES_TILES)
                tile_set_write(&each->alphabet.set, &space->written[i]);
            else
                board_write(&each->layout, &space->written[i]);
        }
        if (text_equals(buffer_text(&space->written[0]), buffer_text(&space->written[1])))
            return *name;
    }
    return NULL;
}

void game_rules_append_pragmas(const game_rules *self, buffer *out, const monitor *watcher) {
    comparison *space = calloc(1, sizeof *space);
    if (space == NULL) {
        out->failed = true;
        return;
    }
    const char *tiles = name_built_in(self, STATES_TILES, space);
    const char *board = name_built_in(self, STATES_BOARD, space);
    if (tiles != NULL && strcmp(tiles, "english") != 0)
        buffer_printf(out, "#tile-distribution %s\n", engine_name(tiles));
    if (board != NULL && strcmp(board, "standard") != 0)
        buffer_printf(out, "#board-layout %s\n", engine_name(board));
    bool is_unnamed[] = {tiles == NULL, board == NULL, self->rack_size != DEFAULT_RACK_SIZE,
                         self->bonus != DEFAULT_BONUS};
    static const char *const options[] = {"--tiles", "--board", "--rack-size", "--bonus"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (is_unnamed[i])
            monitor_notice(
                watcher, "warning: a record cannot state this game's %s, so whoever reads it must give that",
                options[i]);
    for (size_t i = 0; i < 2; i++) {
        out->failed |= space->written[i].failed;
        buffer_free(&space->written[i]);
    }
    free(space);
}
