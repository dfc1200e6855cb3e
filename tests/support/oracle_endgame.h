/* An endgame's spread, by trying every word on every square at every turn. */
#pragma once

#include "support/oracle_placement.h"

int oracle_solve_endgame(const oracle_game_rules *rules, const oracle_position *before,
                         const char *other_rack, bool follows_pass);
