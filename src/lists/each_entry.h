/* Reading a whole list on one thread, for the game's lexicon, whose checksum needs each entry as typed. */
#pragma once

#include "base/monitor.h"
#include "encodings/encoding.h"

typedef bool (*entry_handler)(void *context, text entry, tilesift_error *error);

/* The layout and encoding are guessed, as for any list. */
bool list_each_entry(const char *path, const code_page *fallback, const monitor *watcher,
                     entry_handler handle, void *context, tilesift_error *error);
