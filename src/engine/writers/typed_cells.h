/* The cells of a field of numbers, in the forms that have types. Each is empty, or is known to fit. */
#pragma once

#include "engine/columns/column.h"
#include "io/arrow/record_batch.h"

/* As a record_column has it. */
uint64_t typed_cell_bits(text cell, field_type type, decimal_mark mark);
void typed_cell_append_json(text cell, field_type type, decimal_mark mark, buffer *out);

/* The same for a window of values->text. The first fills values->numbers. The second replaces the cells, and
 * returns false if memory ran out. */
void typed_cells_to_bits(column_values *values, size_t count, field_type type);
bool typed_cells_to_json(column_values *values, size_t count, field_type type);
