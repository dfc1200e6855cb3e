/* A finished table as a report, in any form or as a stream. */
#pragma once

#include "core/base/text.h"
#include "tilesift/arrow.h"

/* All is borrowed until the call returns, or the stream is released. */
typedef struct {
    const char *types; /* a letter for each column: i for integers, r for reals, or t for text */
    text cells; /* the headings, and then row by row; each ends in CELL_END, and CELL_PADDING follows the last
                 */
    const tilesift_batch_options *options; /* only those of form count, and `report` */
    const tilesift_run_options *run;
} table_request;

bool table_run_write(const table_request *request, tilesift_error *error);
bool table_run_stream(const table_request *request, struct ArrowArrayStream *stream, tilesift_error *error);
