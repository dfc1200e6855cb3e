/* Checking someone's chart. */
#pragma once

#include "darts/board/rules.h"

/* Appends a line for each wrong row, and warns of routes that a miss would spoil. Fails if
 * the content is not a chart. */
bool chart_check(const tilesift_darts *rules, text content, const char *file, buffer *findings,
                 const monitor *watcher, tilesift_error *error);
