/* All that differs between the forms of a report: what stands around the cells, and how text is escaped. */
#pragma once

#include "engine/columns/catalog.h"
#include "tilesift/batch.h"

typedef enum {
    REPORT_CSV,
    REPORT_JSON_LINES,
    REPORT_WORDS,
    REPORT_CELLS /* for Arrow, and with no name: each cell is bare, and ends in CELL_END */
} report_form;

enum { CELL_END = 0x1F }; /* a control character, so no cell has one */

extern const char *const report_form_names[];

typedef struct {
    report_form form;
    csv_dialect csv;
    bool excel;
} report_dialect;

bool dialect_init(report_dialect *self, const tilesift_batch_options *options, tilesift_error *error);
/* As catalog_init, but a list of words shows only those. */
bool dialect_choose_columns(const report_dialect *self, column_catalog *columns, const char *names,
                            const column *leading, const kept_fields *kept, tilesift_error *error);
/* Warns of a CSV report whose name promises something else. */
void dialect_check_name(const report_dialect *self, const char *path, const monitor *watcher);

/* Appends what comes before the first row: a byte-order mark for Excel, and the header if it is wanted. */
void dialect_append_start(const report_dialect *self, const column_catalog *columns, bool header,
                          buffer *out);
/* Appends what comes before cell `place` of a row, or after the last cell if that is their number. */
void dialect_append_gap(const report_dialect *self, const column_catalog *columns, size_t place, buffer *out);
/* A row that has no values. */
void dialect_append_null_row(const report_dialect *self, const column_catalog *columns, buffer *out);
void dialect_append_text(const report_dialect *self, column_type type, text value, buffer *out);

/* Whether plain text needs no escaping. */
static inline bool dialect_passes_plain_text(const report_dialect *self) {
    return self->form != REPORT_CSV || csv_passes_plain_text(&self->csv);
}
