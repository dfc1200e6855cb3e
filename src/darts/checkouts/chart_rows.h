/* The rows of a chart as it was published: in one table or several, as JSON, or as an object in source code.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/base/monitor.h"

/* Gets a row's line, and its text: a score, and then any routes, with "or" between them. */
typedef bool (*chart_row_handler)(void *context, uint64_t line, text row, tilesift_error *error);

/* What looks like a row is always handed on, so that the handler can say what is wrong with it. Darts that
 * stand beside a row's routes, under a name that is not known, get a warning. */
bool chart_each_row(text content, const char *file, const monitor *watcher, chart_row_handler handle,
                    void *context, tilesift_error *error);

/* Takes the score off the front of a row, and leaves what was there in *typed. */
bool chart_row_take_score(text *row, text *typed, uint64_t *score);
