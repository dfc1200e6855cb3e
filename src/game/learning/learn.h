/* Learning leave values by self-play. */
#pragma once

#include "game/model/pieces.h"

typedef struct {
    uint64_t games; /* 0 is as many as a fixed effort allows */
    uint64_t seed;
} learning_plan;

/* What the strategy `learned` goes by. */
#define STANDARD_LEARNING ((learning_plan){.seed = TILESIFT_GAME_LEARNING_SEED})

/* Fills an empty model, which stays so after a failure. The rules get their alphagrams, but their own leave
 * values play no part. Progress counts games. */
bool learn_leaves(game_rules *rules, learning_plan plan, const monitor *watcher, leave_model *model,
                  tilesift_error *error);
