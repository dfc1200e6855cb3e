/* The objects of a chart that is JSON, JSON Lines or source code. */
#pragma once

#include "core/base/buffer.h"

/* Appends them as one JSON array, with each on the lines that it had and no blanks outside strings. It
 * appends nothing if there are none. A dart outside them would go unchecked, so that is an error. */
bool chart_literals_to_json(text content, const char *file, buffer *json, tilesift_error *error);
