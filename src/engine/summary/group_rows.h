/* The table of --by, from a sort of group records. */
#pragma once

#include "engine/sort/sorter.h"
#include "engine/summary/group_record.h"
#include "engine/writers/report_output.h"

/* The last columns of the form. */
extern const char *const group_figure_names[FIGURE_COUNT];
enum { AT_ENTRIES, AT_OK, AT_MEAN, AT_BEST };

/* Ends the sort, adds up the records of each value, and writes the header and the rows. Values that sort
 * alike keep the order in which they were first added. */
bool group_rows_write(sorter *filled, const report_output *out, tilesift_error *error);
