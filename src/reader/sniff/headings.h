/* The fields that a list has, and what they are called. */
#pragma once

#include "reader/sniff/layout.h"

/* Zeroed, it is empty. */
typedef struct {
    size_t count; /* the most that the header or a row of the head has; 0 for a file with neither */
    bool framed;  /* as in Markdown, the first and last fields are only what lies outside the bars */
    buffer names; /* end to end */
    buffer ends;  /* size_t */
} list_headings;

/* For a guess that is complete. It also fixes the fields of a layout with spaces. */
bool headings_find(list_headings *self, layout_guess *guess, tilesift_error *error);
void headings_free(list_headings *self);

/* In UTF-8; empty if the field has none. */
text heading_of(const list_headings *self, size_t field);
