/* A summary's tiles as CSV, for --letters. */
#pragma once

#include "engine/summary/summary.h"

void summary_write_letters(const summary *self, buffer *out);
