/* The fields of a caller's tables have types of their own. That holds where every list of a reader is a
 * table, and all have the same column in the same place. */
#pragma once

#include "engine/columns/catalog.h"
#include "reader/walk/reader.h"

/* After --type, for the list that is `join` as a field counts them. */
void table_fields_give_types(column_catalog *columns, size_t join, const list_reader *reader);

/* For a report to Arrow. Such fields of the input are then shown as the places of their rows. `restored`
 * gains a restored_column for each. */
void table_fields_show_places(column_catalog *columns, const list_reader *reader, buffer *restored);
/* Once every option has named its columns: makes the run's stream put their own cells back. */
bool table_fields_restore(const column_catalog *columns, const reader_plan *input, const buffer *restored,
                          struct ArrowArrayStream *stream, tilesift_error *error);
