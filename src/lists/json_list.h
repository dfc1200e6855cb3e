/* The entries of a JSON list. */
#pragma once

#include "lists/list.h"

/* Appends each entry in quotes on a line of its own, and says in *taken which they were. */
bool json_list_convert(text content, const char *file, buffer *lines, const char **taken,
                       tilesift_error *error);
