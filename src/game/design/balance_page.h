/* The trials of some sets as one HTML page, which needs no other file. */
#pragma once

#include "game/design/trial.h"

void balance_page_write(const set_trial *trials, size_t count, buffer *out);
