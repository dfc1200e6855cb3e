/* The rows of a chart as it was published: in one table or several, or as JSON. */
#pragma once

#include "core/base/buffer.h"

/* Gets a row's line, and its text: a score, and then any routes, with "or" between them. */
typedef bool (*chart_row_handler)(void *context, uint64_t line, text row, tilesift_error *error);

bool chart_each_row(text content, const char *file, chart_row_handler handle, void *context,
                    tilesift_error *error);

/* Takes the score off the front of a row, and leaves what was there in *typed. */
bool chart_row_take_score(text *row, text *typed, uint64_t *score);
