/* What the tiles kept after a move are worth, from a KLV2 or CSV file. */
#pragma once

#include "game/model/pieces.h"

/* Replaces the rules' leave values. After a failure they have none. */
bool leaves_load(game_rules *rules, const char *path, tilesift_error *error);
/* The same from a file's bytes. */
bool leaves_parse(game_rules *rules, text stored, const char *file, tilesift_error *error);

/* 0 if it is not listed. */
leave_value leaves_find(const leave_table *self, const rack *kept);
