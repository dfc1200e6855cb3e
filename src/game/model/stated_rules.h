/* The rules that a record or a position states, by the names that engines give them. */
#pragma once

#include "game/model/rules.h"

typedef enum { STATES_TILES, STATES_BOARD, STATES_BONUS } statement_kind;

typedef struct {
    statement_kind kind;
    text value;
    const char *file;
    uint64_t line;
} statement;

/* Puts a statement into `options`, unless `given` has that option. One that is not known gets a warning. */
void statement_apply(const statement *self, const tilesift_game_rules *given, tilesift_game_rules *options,
                     const monitor *watcher);
/* The same for each `ld`, `bdn` and `bb` of a position. */
void position_apply_statements(text cgp, tilesift_game_rules *options, const monitor *watcher);

/* Appends a record's pragmas for the rules that are not the default, and warns of those that have none. */
void game_rules_append_pragmas(const game_rules *self, buffer *out, const monitor *watcher);
