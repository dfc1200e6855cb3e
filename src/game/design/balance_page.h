/* The trials of some sets as one HTML page, which needs no other file. */
#pragma once

#include "game/design/trial.h"

/* `value_margin` is the sampling error of a tile's value. */
void balance_page_write(const set_trial *trials, size_t count, double value_margin, buffer *out);
