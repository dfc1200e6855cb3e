/* The aims that give a player the best chance to finish, for every score and number of darts in hand. */
#pragma once

#include "darts/checkouts/chart.h"

/* The caller frees *found, also after a failure. */
bool best_play_find(const tilesift_darts *rules, double sigma, const tilesift_run_options *run,
                    personal_routes **found, tilesift_error *error);
