/* Reading a whole list on one thread, with each entry as typed. */
#pragma once

#include "core/base/monitor.h"
#include "reader/choice/settings.h"

typedef struct {
    /* An error about the input gets the entry's place. */
    bool (*take)(void *context, text entry, tilesift_error *error);
    void *context;
    buffer *readings; /* if not NULL, gains the `reading` of each list in the file */
} entry_visitor;

bool list_each_entry(const char *path, const list_settings *settings, const monitor *watcher,
                     entry_visitor visitor, tilesift_error *error);
