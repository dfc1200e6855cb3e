/* The entries of a JSON list. */
#pragma once

#include "lists/list.h"

/* UTF-8 never holds this byte. */
#define JSON_VALUE_MARK "\xFF"

/* Appends each entry in quotes on a line of its own, and says whether they are an object's keys. With
 * `with_values`, a key is followed by JSON_VALUE_MARK and its value. */
bool json_list_convert(text content, const char *file, bool with_values, buffer *lines, bool *took_keys,
                       tilesift_error *error);

/* Appends a value as it was before it was put on one line. */
void json_list_append_value(buffer *out, text converted);
