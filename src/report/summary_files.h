/* The outputs that a summary goes to. They are opened before the work, so that a bad path fails at once. */
#pragma once

#include "io/sink.h"
#include "report/summary.h"
#include "tilesift/batch.h"

typedef enum { SUMMARY_JSON, SUMMARY_TEXT, SUMMARY_FORMS } summary_form;

/* Zeroed, it has none. */
typedef struct {
    const char *paths[SUMMARY_FORMS];
    sink *sinks[SUMMARY_FORMS];
    bool colour;
    bool any;
} summary_files;

bool summary_files_choose(summary_files *self, const tilesift_summary_outputs *outputs,
                          tilesift_error *error);
/* Refuses a summary that would replace `input`. */
bool summary_files_check_not_input(const summary_files *self, const char *input, tilesift_error *error);
bool summary_files_open(summary_files *self, const monitor *watcher, tilesift_error *error);
bool summary_files_write(summary_files *self, const summary *counts, tilesift_error *error);
bool summary_files_commit(summary_files *self, tilesift_error *error);
void summary_files_close(summary_files *self);
