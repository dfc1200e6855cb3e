/* The encoding that a Hunspell dictionary's affix file declares for it. */
#pragma once

#include "reader/archives/list_source.h"

enum { ENCODING_NAME_CAPACITY = 32 };

/* `path` is the file, and `member` the dictionary's name in it if that is an archive, or else NULL.
 * `encoding` is left empty unless the name ends in .dic and an .aff with a SET line lies beside it. */
bool hunspell_find_encoding(const char *path, const char *member, const monitor *watcher,
                            char encoding[ENCODING_NAME_CAPACITY], tilesift_error *error);
