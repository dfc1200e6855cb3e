#include "lists/tracker.h"

#include <inttypes.h>

#include "io/input_file.h"

bool list_tracker_add(list_tracker *self, const list_block *block, tilesift_error *error) {
    const char *name = input_name(self->paths[block->file]);
    if (block->tally.first_legacy_line > 0 && !self->warned_of_encoding) {
        monitor_notice(self->monitor,
                       "warning: %s:%" PRIu64 ": lines that are not UTF-8 are read as %s; use --encoding if "
                       "that is wrong",
                       name, self->lines + block->tally.first_legacy_line, self->settings->fallback->name);
        self->warned_of_encoding = true;
    }
    self->lines += block->tally.lines;
    if (block->fault.status != TILESIFT_OK) {
        *error = block->fault;
        return error_at(error, name, self->lines + 1);
    }
    if (block->ends_file) {
        self->lines = 0;
        self->warned_of_encoding = false;
    }
    return true;
}
