/* Games of formats 1 and 2 hold a checksum of their lexicon's entries, but not how it was read. This finds
 * the entries again, by trying each way in which releases 1.0 and 1.1 could have read the file. */
#pragma once

#include "game/model/rules.h"

/* Gives the rules their lexicon if some way has the checksum, and otherwise leaves them with none. It fails
 * only if the search could not be made. */
bool old_lexicon_find(game_rules *rules, const char *path, uint64_t checksum, const monitor *watcher,
                      tilesift_error *error);
