/* What `game solve` prints. */
#pragma once

#include "game/endgame/posing.h"

/* The solver needs no leave values, so none are read or learned. */
static inline tilesift_game_rules rules_for_solving(const tilesift_game_rules *given) {
    tilesift_game_rules options = game_rules_or_defaults(given);
    options.strategy = options.leaves = NULL;
    return options;
}

/* Solves an endgame exactly, on the monitor's threads. The first of `names` is on turn. */
bool write_best_line(endgame problem, const text names[2], const char *output, monitor *watcher,
                     tilesift_error *error);
