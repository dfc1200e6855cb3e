/* Follows blocks in input order, to give their warnings and faults a file and a line. */
#pragma once

#include "base/monitor.h"
#include "lists/list.h"

typedef struct {
    const char *const *paths;
    const list_settings *settings;
    const monitor *monitor;
    uint64_t lines; /* of the present file */
    bool warned_of_encoding;
} list_tracker;

/* Call once the block is split. Fails with the block's fault. */
bool list_tracker_add(list_tracker *self, const list_block *block, tilesift_error *error);
