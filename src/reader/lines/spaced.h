/* Lines whose fields have spaces between them. */
#pragma once

#include "reader/lines/lines.h"

/* The numbers at the two ends of a line, and what lies between. That is never empty unless the line is. */
typedef struct {
    size_t leading;
    text phrase;
    size_t trailing;
} numbered_line;

numbered_line numbered_line_of(text line, size_t max_leading, size_t max_trailing);

/* How many numbers most lines have before and after their words. */
typedef struct {
    size_t count;
    size_t numbered; /* lines with any, and with no separator between their fields */
    size_t leading;
    size_t trailing; /* SIZE_MAX if it varies */
} number_census;

number_census number_census_of(text lines);

/* The word that two spaces or a tab set off; all of the line if there is none. */
text defined_word(text line);
