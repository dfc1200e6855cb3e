/* What `game solve` prints. */
#pragma once

#include "game/endgame/posing.h"

/* Solves an endgame exactly, on the monitor's threads. The first of `names` is on turn. */
bool write_best_line(endgame problem, const text names[2], const char *output, monitor *watcher,
                     tilesift_error *error);
