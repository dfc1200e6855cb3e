/* The lines of standard input, as they arrive. */
#pragma once

#include "core/base/monitor.h"
#include "core/base/text.h"

typedef enum { LINES_TAKEN, LINES_ENOUGH, LINES_FAILED } lines_result;

/* Gets whole lines of UTF-8 with their ends; the last of the input may have none. */
typedef lines_result (*line_handler)(void *context, text lines, tilesift_error *error);

bool line_stream_run(line_handler handle, void *context, const monitor *watcher, tilesift_error *error);
