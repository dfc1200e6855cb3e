/* Writing users' text so that it stays text: on a terminal, in CSV, JSON, HTML or SVG.
 * Each turns control characters other than tab, and bytes that are not UTF-8, into U+FFFD. */
#pragma once

#include "core/base/buffer.h"

typedef struct {
    char delimiter[8]; /* one character */
    bool guard;        /* keeps a spreadsheet from taking a cell for a formula */
} csv_dialect;

#define CSV_STANDARD (&(const csv_dialect){",", true})

/* Text is plain if it is its own cell in CSV and its own string in JSON. It is UTF-8 made of letters, digits,
 * characters from U+00A1 on, and these marks. It does not start like a formula, and needs no trimming. */
#define PLAIN_MARKS " -'./_&!()[]?"

bool text_is_plain_ascii(text value);
/* A test for words in most alphabets. */
bool text_is_plain_letters(text value);

/* Whether plain text cannot hold the delimiter. */
static inline bool csv_passes_plain_text(const csv_dialect *dialect) {
    return (uint8_t)dialect->delimiter[0] < 0x80 && strchr(PLAIN_MARKS, dialect->delimiter[0]) == NULL;
}

void escape_controls(buffer *out, text value, bool keeps_line_ends);

static inline void escape_plain(buffer *out, text value) {
    escape_controls(out, value, false);
}

void escape_csv(buffer *out, text value, const csv_dialect *dialect);
/* The same for a field of the input, which keeps its line ends and needs no guard if it is a number. */
void escape_csv_field(buffer *out, text value, const csv_dialect *dialect);
/* Appends `cell` in the standard dialect, and empties it for the next. If it ran out of memory, so has `out`.
 */
static inline void escape_csv_and_clear(buffer *out, buffer *cell) {
    escape_csv(out, buffer_text(cell), CSV_STANDARD);
    out->failed |= cell->failed;
    cell->size = 0;
}

/* What goes between the quotes of a string. */
void escape_json(buffer *out, text value, bool keeps_line_ends);
void escape_markup(buffer *out, text value);
