/* Tiles as they are typed in a rack or a pattern: letters in any case, ? and *, with spaces or [CH] to say
 * where a tile ends. */
#pragma once

#include "tiles/speller.h"

/* Beyond every tile_id. */
enum { PATTERN_ONE = 254, PATTERN_ANY = 255 };

/* Appends a tile_id, PATTERN_ONE or PATTERN_ANY for each. `option` names the value in an error. */
bool pattern_parse(const speller *tiles, const char *typed, const char *option, buffer *out,
                   tilesift_error *error);

/* Each byte of `word` is a tile_id plus 1, as in a key. */
bool pattern_matches(text pattern, text word);
