/* Where a table starts below its titles, and whether with a header. */
#pragma once

#include "reader/table/grid.h"

/* What the kind of file says of it. */
typedef struct {
    bool has_header; /* as a record's keys are one */
    bool lacks_header_by_habit;
    bool heads_lone_column;
} table_habits;

typedef struct {
    size_t row;
    enum { FIRST_IS_ROW, FIRST_IS_HEADER, FIRST_IS_UNKNOWN } kind;
} table_top;

table_top table_top_find(const grid *cells, table_habits habits, const list_sample *sample);
/* The row, among the first, that has the heading of --field, or else a known one; NO_COLUMN if there is none.
 */
size_t table_find_named_header(const grid *cells, const reading *given);
