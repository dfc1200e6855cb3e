/* The form of a report, as the options and the output's name choose it. */
#pragma once

#include "core/base/escape.h"
#include "tilesift/batch.h"

typedef enum {
    REPORT_CSV,
    REPORT_WORDS,
    REPORT_JSON_LINES,
    REPORT_JSON,
    /* Rows on their way to Arrow or a workbook. A number is its eight bytes, and text ends in CELL_END. */
    REPORT_CELLS
} report_form;

enum { CELL_END = 0x1F }; /* a control character, so no cell has one */

extern const char *const report_form_names[];

typedef struct {
    report_form form;
    csv_dialect csv;
    bool excel;
    bool is_workbook;
    bool has_header;
} report_dialect;

/* `path` may be NULL. */
bool dialect_init(report_dialect *self, const tilesift_batch_options *options, const char *path,
                  tilesift_error *error);
bool dialect_init_for_arrow(report_dialect *self, const tilesift_batch_options *options,
                            tilesift_error *error);

/* These two give a value of --to. The second gives NULL if the path asks for no form. */
const char *dialect_name(const report_dialect *self);
bool dialect_name_for_path(const char *path, const char **name, tilesift_error *error);
/* The ending by which a name promises something other than text or its .zst or .gz; else NULL. */
const char *dialect_binary_ending(const char *path);

/* A field of the input keeps its line ends. */
void dialect_append_text(const report_dialect *self, bool is_field, text value, buffer *out);

static inline bool dialect_has_types(const report_dialect *self) {
    return self->form >= REPORT_JSON_LINES;
}

static inline bool dialect_is_json(const report_dialect *self) {
    return self->form == REPORT_JSON_LINES || self->form == REPORT_JSON;
}

/* Whether plain text needs no escaping. */
static inline bool dialect_passes_plain_text(const report_dialect *self) {
    return self->form != REPORT_CSV || csv_passes_plain_text(&self->csv);
}
