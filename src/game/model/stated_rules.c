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

static const char *find_board(text stated) {
    /* These are MAGPIE's names. */
    return text_equals_ignore_case(stated, "standard15")   ? "standard"
           : text_equals_ignore_case(stated, "standard21") ? "super"
                                                           : find_built_in(embedded_boards_names, stated);
}

/* A lexicon's name is its family's letters and then an edition, as in FRA24. NULL if it implies no set. */
static const char *find_set_of_lexicon(text name) {
    static const char *const families[][2] = {
        {"FRA", "french"},   {"ODS", "french"},    {"RD", "german"},    {"Deutsch", "german"},
        {"OSPS", "polish"},  {"NSF", "norwegian"}, {"DISC", "catalan"}, {"FISE", "spanish"},
        {"FILE", "spanish"}, {"DSW", "dutch"}};
    text family = {name.data, 0};
    while (family.size < name.size && ascii_is_letter(name.data[family.size]))
        family.size++;
    for (size_t i = 0; family.size > 0 && i < COUNT_OF(families); i++)
        if (text_equals_ignore_case(family, families[i][0]))
            return families[i][1];
    return NULL;
}

static bool refuse_unknown(const statements *self, statement_kind kind, const char *noun, const char *option,
                           tilesift_error *error) {
    return error_input(error, self->file, self->of[kind].line,
                       "the %s '%.*s' is not known; give the right one with %s", noun,
                       TEXT_SHOWN(self->of[kind].value), option);
}

bool statements_apply(const statements *self, tilesift_game_rules *options, tilesift_error *error) {
    text variant = self->of[STATES_VARIANT].value;
    text tiles = self->of[STATES_TILES].value;
    text board = self->of[STATES_BOARD].value;
    text bonus = self->of[STATES_BONUS].value;
    /* Woogles' name for the usual game on the large board. */
    bool is_super = variant.size > 0 && text_equals_ignore_case(variant, "classic_super");
    if (variant.size > 0 && !is_super && !text_equals_ignore_case(variant, "classic"))
        return error_input(error, self->file, self->of[STATES_VARIANT].line,
                           "the variant '%.*s' has other rules; only classic games can be read",
                           TEXT_SHOWN(variant));
    if (options->tiles == NULL && tiles.size > 0 &&
        (options->tiles = find_built_in(embedded_tilesets_names, tiles)) == NULL)
        return refuse_unknown(self, STATES_TILES, "tile set", "--tiles", error);
    if (options->board == NULL && board.size > 0 && (options->board = find_board(board)) == NULL)
        return refuse_unknown(self, STATES_BOARD, "board", "--board", error);
    if (options->bonus < 0 && bonus.size > 0) {
        uint64_t points = 0;
        if (!number_parse(bonus, MAX_BONUS, &points))
            return refuse_unknown(self, STATES_BONUS, "bonus", "--bonus", error);
        options->bonus = (int)points;
    }
    if (options->tiles == NULL)
        options->tiles = find_set_of_lexicon(self->of[STATES_LEXICON].value);
    if (options->tiles == NULL && is_super)
        options->tiles = "super-english";
    if (options->board == NULL && is_super)
        options->board = "super";
    return true;
}

bool position_apply_statements(text cgp, tilesift_game_rules *options, tilesift_error *error) {
    static const char *const codes[] = {[STATES_TILES] = "ld",
                                        [STATES_BOARD] = "bdn",
                                        [STATES_BONUS] = "bb",
                                        [STATES_LEXICON] = "lex",
                                        [STATES_VARIANT] = "var"};
    statements stated = {.file = "--position"};
    text word = text_of("");
    /* The rows and the racks. */
    for (int field = 0; field < 2; field++)
        text_next_token(&cgp, " \t\r\n", &word);
    for (text operation; text_next_token(&cgp, ";", &operation);) {
        /* The first comes after the scores, and a count of turns. */
        while (text_next_token(&operation, " \t\r\n", &word) && !ascii_is_letter(word.data[0]))
            continue;
        text value = text_of("");
        if (!text_next_token(&operation, " \t\r\n", &value))
            continue;
        for (size_t kind = 0; kind < STATEMENT_KINDS; kind++)
            if (text_equals(word, text_of(codes[kind])))
                stated.of[kind].value = value;
    }
    return statements_apply(&stated, options, error);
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
