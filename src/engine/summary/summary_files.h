/* The outputs that a summary goes to. They are opened before the work, so that a bad path fails at once. */
#pragma once

#include "engine/summary/summary.h"
#include "engine/writers/report_output.h"
#include "io/json/json.h"
#include "tilesift/batch.h"

typedef enum {
    SUMMARY_JSON,
    SUMMARY_TEXT,
    SUMMARY_HTML,
    SUMMARY_LETTERS,
    SUMMARY_GROUPS,
    SUMMARY_FORMS
} summary_form;

/* The letters and the groups are tables, which can have any form that a report can. */
typedef struct {
    bool is_streamed; /* to Arrow, in place of a path */
    row_form form;
    report_output output;
} summary_table;

/* Zeroed, it has none. */
typedef struct {
    const char *paths[SUMMARY_FORMS];
    sink *sinks[SUMMARY_LETTERS];
    summary_table letters;
    summary_table groups;
    bool colour;
} summary_files;

/* What was summed up. */
typedef struct {
    const char *const *paths;
    size_t path_count;
    const char *tiles; /* may be NULL */
    dom_value *shard;  /* may be NULL */
} summary_context;

/* Accepts NULL, and borrows the paths. They may still be changed, until they are checked. */
summary_files summary_files_for(const tilesift_summary_outputs *outputs);
/* Refuses a summary that would replace `input`. */
bool summary_files_check_not_input(const summary_files *self, const char *input, tilesift_error *error);
/* Refuses summaries that would go to one place, or where the output `other` does. That may be NULL. */
bool summary_files_check_apart(const summary_files *self, const char *other, tilesift_error *error);
/* Chooses the tables' dialects, and the columns of the letters. */
bool summary_files_choose_forms(summary_files *self, const tilesift_batch_options *options,
                                tilesift_error *error);
/* `stream` is for a table that is streamed. */
bool summary_files_open(summary_files *self, batch_stream *stream, const monitor *watcher,
                        tilesift_error *error);
/* A summary does not hold the groups, so their rows must have been written. */
bool summary_files_write(summary_files *self, const summary *counts, const summary_context *context,
                         tilesift_error *error);
bool summary_files_commit(summary_files *self, tilesift_error *error);
void summary_files_close(summary_files *self);
