/* A draft's counts and points, from the use of each tile. */
#pragma once

#include "tiles/sets/tile_set.h"

/* Fails unless a bag of `size` has room for the set's blanks and one of each tile. */
bool figures_check_room(const tile_set *set, size_t size, tilesift_error *error);
/* Fills a bag of `size`. Some tile must have a use. */
bool figures_choose(tile_set *set, const double *uses, size_t size, tilesift_error *error);
