/* Entries with nothing beside them: the string literals of source code, and words with commas between. */
#pragma once

#include "reader/converters/converter.h"

converter_result literals_take_from_source_code(converter *self, text *rest, tilesift_error *error);
converter_result literals_take_from_comma_line(converter *self, text *rest, tilesift_error *error);
