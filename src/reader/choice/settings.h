/* From the input options to a run's settings. */
#pragma once

#include "reader/model/reading.h"

/* Checks the options, alone and together. It chooses the fastest instruction set. */
bool list_settings_init(list_settings *self, const list_options *options, bool is_side_list,
                        tilesift_error *error);
