/* --stems */
#pragma once

#include "engine/lexicon/load.h"
#include "engine/select/tile_filter.h"

/* Fills a filter of the kind BY_STEMS from the list at `path`. */
bool stem_trie_load(tile_filter *filter, const load_plan *plan, const char *path, tilesift_error *error);
