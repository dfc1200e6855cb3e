/* Printing a window of numbers, with no branch on how many digits each has. */
#pragma once

#include "engine/columns/column.h"

typedef struct {
    /* `none` is the cell of NUMBER_NONE. The cells go to values->text. Returns false if memory ran out. */
    bool (*print)(column_values *values, size_t count, text none);
} number_printer;

ISA_DECLARE(number_printer, number_printer);
