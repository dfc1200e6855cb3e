/* The rules that a record or a position states, by the names that engines give them. */
#pragma once

#include "game/model/rules.h"

typedef enum {
    STATES_TILES,
    STATES_BOARD,
    STATES_BONUS,
    STATES_LEXICON,
    STATES_VARIANT,
    STATEMENT_KINDS
} statement_kind;

typedef struct {
    text value; /* empty if nothing is stated */
    uint64_t line;
} statement;

/* Zeroed but for `file`, it states nothing. */
typedef struct {
    const char *file;
    statement of[STATEMENT_KINDS];
} statements;

/* Fills the options that were not given with what is stated or implied. A name that is needed and not known
 * is an error. */
bool statements_apply(const statements *self, tilesift_game_rules *options, tilesift_error *error);
/* The same for a position's `ld`, `bdn`, `bb`, `lex` and `var`. */
bool position_apply_statements(text cgp, tilesift_game_rules *options, tilesift_error *error);

/* Appends a record's pragmas for the rules that are not the default, and warns of those that have none. */
void game_rules_append_pragmas(const game_rules *self, buffer *out, const monitor *watcher);
