/* The lines of standard input, as they arrive. */
#pragma once

#include "io/encoding.h"
#include "io/source.h"

/* Gets whole lines with their ends; the last of the input may have none. */
typedef bool (*line_handler)(void *context, text lines, tilesift_error *error);

bool line_stream_run(line_handler handle, void *context, const monitor *watcher, tilesift_error *error);
