/* What is read in some way, but may not be what was meant. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"
#include "core/base/utf8.h"

typedef enum {
    WARNING_ENCODING,         /* a line is not UTF-8 */
    WARNING_NO_ENTRY,         /* a row has text, but none in the field of the words */
    WARNING_LONG_QUOTE,       /* a quoted field takes in lines that look like rows */
    WARNING_UNKEPT_FIELD,     /* a row has more fields than --keep all takes */
    WARNING_REORDERED_HEADER, /* a row has the headings in another order */
    WARNING_KINDS
} input_warning;

/* Zeroed, there are none. */
typedef struct {
    uint64_t line[WARNING_KINDS]; /* the first of each kind, or 0 */
    char decoded[64];             /* the start of what WARNING_ENCODING's line was read as */
} input_warnings;

/* Returns whether it is now the first of its kind. */
static inline bool input_warnings_add(input_warnings *self, input_warning kind, uint64_t line) {
    bool is_first = self->line[kind] == 0 || line < self->line[kind];
    if (is_first)
        self->line[kind] = line;
    return is_first;
}

static inline void input_warnings_add_decoded(input_warnings *self, uint64_t line, text decoded) {
    text shown = text_first(decoded, sizeof self->decoded - 1);
    while (shown.size < decoded.size && shown.size > 0 && utf8_is_continuation(decoded.data[shown.size]))
        shown.size--;
    if (input_warnings_add(self, WARNING_ENCODING, line))
        *(char *)mempcpy(self->decoded, shown.data, shown.size) = '\0';
}
