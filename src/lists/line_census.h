/* How many lines of a list's head have each shape. Empty lines and comments are left out. */
#pragma once

#include "base/text.h"

typedef struct {
    size_t count;
    size_t spaced;
    size_t quoted;
    size_t slashed;
    size_t number_after;    /* word 123 */
    size_t number_first;    /* 123 word */
    size_t leading_numbers; /* in all of those */
    size_t long_runs;       /* either of those, with three or more words in a row */
    size_t with_definition; /* three or more fields, and lower case after the first */
} line_census;

line_census line_census_of(text lines);
