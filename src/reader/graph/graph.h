/* An engine's word graph as a format. Its state is made here, as it has no text to be parsed. */
#pragma once

#include "reader/model/format.h"

extern const format graph_format;

/* Takes over `file`, and fills the note. The format's parser closes *state, even after a failure. */
bool graph_open(buffer *file, const list_settings *settings, void **state, char note[LIST_NOTE_SIZE],
                tilesift_error *error);
