/* Turning a record's bytes into text. */
#pragma once

#include "core/base/buffer.h"

/* Fills `out` by the first that there is of `encoding`, a byte-order mark, #character-encoding and UTF-8.
 * With no `encoding`, a name or a move that is then not UTF-8 is an error with offers; a note may hold any
 * bytes. */
bool record_decode(text stored, const char *file, const char *encoding, buffer *out, tilesift_error *error);
