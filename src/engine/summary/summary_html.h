/* A summary as one self-contained web page. */
#pragma once

#include "engine/summary/summary.h"

/* `paths` and `tiles`, which may be NULL, say what it is a summary of. */
void summary_write_html(const summary *self, const char *const *paths, size_t path_count, const char *tiles,
                        buffer *out);
