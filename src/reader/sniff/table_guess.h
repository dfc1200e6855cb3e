/* Finding a word table's separator, header and column. */
#pragma once

#include "reader/sniff/layout.h"

typedef struct {
    char separator;        /* 0 if the body is no table */
    bool certain;          /* it is declared, has a named header, or is a tab */
    bool has_plain_column; /* of numbers or of single words, so that its commas are not a definition's */
} table_evidence;

table_evidence table_guess_separator(const layout_guess *guess);
bool table_guess_columns(layout_guess *guess, char separator, tilesift_error *error);
/* The same for a body whose first record is known to be its header. */
bool table_guess_under_header(layout_guess *guess, char separator, tilesift_error *error);
