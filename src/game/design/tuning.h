/* Changing a set's points, so that no tile is much better or worse to hold than the others. */
#pragma once

#include "game/design/trial.h"

enum { MIN_TUNED_POINTS = 1, MAX_TUNED_POINTS = 20 };

typedef struct {
    double before;
    double after;
    learning_margins margins; /* of `after`, if that differs and notes are wanted */
} imbalances;

/* Changes the points of the rules' set. Each round learns by `plan`, with a seed of its own. The imbalances
 * are those of the strategy `learned`. */
bool tune_points(game_rules *rules, learning_plan plan, const monitor *watcher, imbalances *found,
                 tilesift_error *error);
