/* Starting a list: its encoding, its sample, its reading and its layout. */
#pragma once

#include "reader/model/block.h"
#include "reader/walk/list_text.h"

/* Names the block, fills its layout and note, and leaves in it the first text after any title and header,
 * which its `offset` passes. `settled` is NULL unless the reading is known. If the format has a parser, the
 * text is put back, and the caller closes *parser, even after a failure. */
bool list_start(list_text *input, const list_settings *settings, const reading *settled, list_block *block,
                void **parser, tilesift_error *error);

bool list_name_block(const list_text *input, list_block *block, tilesift_error *error);
