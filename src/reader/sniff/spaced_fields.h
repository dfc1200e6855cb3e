/* The fields of a line in the layout that spaces separate. */
#pragma once

#include "reader/sniff/list_layout.h"

/* Empty if the line has too few fields. */
text spaced_entry(const list_layout *layout, text line);

/* Goes through a line's fields. It starts as the line and its entry. */
typedef struct {
    text rest;
    text entry;
    size_t field; /* the next */
} spaced_cursor;

/* Empty if the line lacks it. */
text spaced_next_field(const list_layout *layout, spaced_cursor *cursor);
