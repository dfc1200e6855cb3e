/* Reading a whole list on one thread, for the game's lexicon, whose checksum needs each entry as typed. */
#pragma once

#include "base/monitor.h"
#include "sniff/list_layout.h"

typedef bool (*entry_handler)(void *context, text entry, tilesift_error *error);

/* It chooses the instruction set itself. */
bool list_each_entry(const char *path, list_settings settings, const monitor *watcher, entry_handler handle,
                     void *context, tilesift_error *error);
