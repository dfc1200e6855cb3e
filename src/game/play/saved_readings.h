/* How each list of a game's lexicon was read, as a saved game holds it. */
#pragma once

#include "io/json/json.h"

/* `readings` is an array of them. */
dom_value *readings_to_json(const buffer *readings);
/* Appends to `readings`. False unless `array` has at least one, and each is whole. */
bool readings_from_json(const dom_value *array, buffer *readings);
bool readings_are_utf8(const buffer *readings);
