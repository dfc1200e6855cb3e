/* The entries of a JSON list: an array, a series of records, or an object's keys. */
#pragma once

#include "reader/converters/converter.h"

/* As converter_survey. It chooses the converter of items. */
converter_result json_list_survey(converter *self, layout_guess *guess, text *rest, tilesift_error *error);
