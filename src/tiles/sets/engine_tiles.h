/* The tile files of macondo, MAGPIE, wolges and Quackle, which have no header. */
#pragma once

#include "core/base/buffer.h"

/* If `content` is such a file, appends it as tab-separated rows of tile, count, points and lower case, each
 * on the line that it had, and returns true. */
bool engine_tiles_translate(text content, buffer *rows);
