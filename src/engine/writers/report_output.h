/* Where a report's rows go: to a file as they are, into a workbook, or to an Arrow stream. */
#pragma once

#include "engine/writers/row_form.h"
#include "io/arrow/batch_stream.h"
#include "io/xlsx/sheet_writer.h"

/* Zeroed, it is closed. It must not move once it is open. */
typedef struct {
    const row_form *form;
    sink *rows; /* for whole rows in the form's dialect; NULL while it is closed */
    const char *name;
    const monitor *monitor;
    sink *workbook_file;
    sheet_writer *sheet;
    batch_stream *stream;
} report_output;

/* Both borrow the form. */
bool report_output_open(report_output *self, const row_form *form, const sink_plan *plan,
                        tilesift_error *error);
bool report_output_open_stream(report_output *self, const row_form *form, batch_stream *stream,
                               tilesift_error *error);
/* Discards the output unless it was committed. */
void report_output_close(report_output *self);

/* Fails if the report is for a spreadsheet, which cannot hold that many rows under the header. */
bool report_output_check_size(const report_output *self, uint64_t rows, tilesift_error *error);
/* Writes what follows the last row. Only the second gives the file its name. Both accept a closed output. */
bool report_output_finish(report_output *self, tilesift_error *error);
bool report_output_commit(report_output *self, tilesift_error *error);
