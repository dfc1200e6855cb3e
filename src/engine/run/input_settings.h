/* How the options say that a run's own lists are to be read. */
#pragma once

#include "reader/choice/settings.h"
#include "tiles/score/scorer.h"
#include "tilesift/batch.h"

/* Checks the input options. `self` borrows from the scorer and the options, and keeps no field. */
bool input_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                           const tilesift_batch_options *options, tilesift_error *error);
/* The same for the lists that options name. */
bool side_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                          const tilesift_batch_options *options, tilesift_error *error);
