/* A summary for a person at a terminal. */
#pragma once

#include "engine/summary/summary.h"

void summary_write_text(const summary *self, bool colour, buffer *out);
