/* Writing users' text so that it stays text: on a terminal, in a CSV cell, and in HTML or SVG.
 * Each turns control characters other than tab, and bytes that are not UTF-8, into U+FFFD. */
#pragma once

#include "base/buffer.h"

typedef struct {
    char delimiter[8]; /* one character */
    bool guard;        /* keeps a spreadsheet from taking a cell for a formula */
} csv_dialect;

#define CSV_STANDARD (&(const csv_dialect){",", true})

void escape_plain(buffer *out, text value);
void escape_csv(buffer *out, text value, const csv_dialect *dialect);
void escape_markup(buffer *out, text value);
