/* An Arrow value as the text of a field, which is what conditions, sorts and files of text see. */
#pragma once

#include "core/base/buffer.h"
#include "io/arrow/arrow_cell.h"

/* A number reads back as itself, a date or time is ISO 8601's and sorts as text, a duration is its seconds,
 * and a list or struct is JSON. A null and a NaN are empty. The text lies in the array, or replaces
 * `scratch`. */
text arrow_cell_text(arrow_cell cell, buffer *scratch);
