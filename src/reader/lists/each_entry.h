/* Reading a whole list on one thread, with each entry as typed: a game's lexicon, or the scores of darts. */
#pragma once

#include "core/base/monitor.h"
#include "reader/sniff/list_layout.h"

/* An error about the input gets the entry's place. */
typedef bool (*entry_handler)(void *context, text entry, tilesift_error *error);

/* It chooses the instruction set itself. */
bool list_each_entry(const char *path, list_settings settings, const monitor *watcher, entry_handler handle,
                     void *context, tilesift_error *error);
