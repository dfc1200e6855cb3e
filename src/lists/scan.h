/* The vector passes that find entries in a block. */
#pragma once

#include "lists/slice.h"

typedef struct {
    /* Makes the first lines of `rest`, the end of a block, the slice's entries. */
    void (*split_lines)(slice *self, text rest);
} scanner;

ISA_DECLARE(scanner, scanner);
