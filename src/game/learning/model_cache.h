/* Learned models, kept under XDG_CACHE_HOME. A cache that fails in any way costs only time. */
#pragma once

#include "game/learning/learn.h"

/* As learn_leaves. */
bool learn_leaves_or_recall(game_rules *rules, learning_plan plan, const monitor *watcher, leave_model *model,
                            tilesift_error *error);
