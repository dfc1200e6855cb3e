/* A chart of the best route for each score, as CSV, Markdown or a page to print. */
#pragma once

#include "darts/rules.h"

bool chart_write(const tilesift_darts *darts, tilesift_chart_form form, buffer *out, tilesift_error *error);
