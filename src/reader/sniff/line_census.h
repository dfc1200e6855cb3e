/* How many lines of a list's head have each shape. Empty lines and comments are left out. */
#pragma once

#include "core/base/text.h"

typedef struct {
    size_t count;
    size_t spaced;
    size_t quoted;
    size_t slashed;
    size_t only_numbers;
    size_t number_after; /* word 123 */
    size_t ends_in_number;
    size_t number_first;    /* 123 word */
    size_t leading_numbers; /* in all of those */
    size_t phrases;         /* either kind, with several words in a row */
    size_t capital_first;   /* no lower case in the first field */
    size_t with_definition; /* three or more fields, and lower case after the first */
} line_census;

line_census line_census_of(text lines);
