/* The tiles of a draft, before they have counts and points. */
#pragma once

#include "engine/draft/usage.h"

/* `typed` is --alphabet. */
bool alphabet_parse(tile_set *set, const char *typed, tilesift_error *error);

/* Makes a tile of each letter that is common enough, and adds its use to `uses`. `usage` is by character. */
bool alphabet_choose(tile_set *set, double uses[TILE_SET_MAX_TILES], const list_usage *usage,
                     const char *list, const monitor *watcher, tilesift_error *error);
