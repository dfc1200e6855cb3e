/* What the person at the terminal sees on standard error: messages and the progress bar. */
#pragma once

#include "tilesift/common.h"

/* Sets the run's `notice` and, on a terminal, its `progress`. */
void terminal_attach(tilesift_run_options *run);
/* Drops the progress bar if rows will scroll by on the same terminal. */
void terminal_expect_rows(const char *path);
/* Progress counts bytes unless this names another unit. */
void terminal_set_progress_unit(const char *unit);
/* Progress counts that many records, and games while leave values are learned for them. */
void terminal_expect_learning(uint64_t record_count);

/* Prints "tilesift: MESSAGE" in place of the progress bar. */
void terminal_say(const char *message);
void terminal_clear_progress(void);

/* Whether output to `path` should be in colour. */
bool terminal_takes_colour(const char *path);
