/* `pack --to kwg`: a list's lexicon as the word graph that engines load. */
#pragma once

#include "tilesift/batch.h"

/* Of `options`, only those that say how to read a list count. */
bool pack_graph(const tilesift_scorer *scorer, const char *list, const tilesift_batch_options *options,
                const char *output, const tilesift_run_options *run, tilesift_error *error);
