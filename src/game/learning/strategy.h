/* How players choose their moves. */
#pragma once

#include "game/model/rules.h"

/* Reads `strategy` and `leaves` as one strategy for each of `count` players. `usual` is for when neither is
 * given. */
bool strategies_parse(const char *strategy, const char *leaves, game_strategy usual, game_strategy *chosen,
                      size_t count, tilesift_error *error);

/* Makes it the rules' strategy, and learns if it must. For STRATEGY_LEAVES, the file is loaded already. */
bool strategy_adopt(game_rules *rules, game_strategy chosen, const monitor *watcher, tilesift_error *error);

/* As game_rules_new with a lexicon, and then adopts the one strategy that `given` names. */
bool strategy_load_rules(const tilesift_game_rules *given, game_strategy usual, const char *output,
                         const monitor *watcher, game_rules **rules, tilesift_error *error);
