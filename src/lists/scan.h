/* The vector passes that find entries in a block. */
#pragma once

#include "lists/slice.h"

typedef struct {
    /* Makes the first lines of `rest`, the end of a block, the slice's entries. */
    void (*split_lines)(slice *self, text rest);
    /* Narrows the lines of a table that has no quotes to their entries. */
    void (*select_column)(slice *self);
    /* The same for fields that spaces separate. */
    void (*select_spaced)(slice *self);
} scanner;

ISA_DECLARE(scanner, scanner);
