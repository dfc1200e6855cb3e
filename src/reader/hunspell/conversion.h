/* OCONV: what a dictionary shows in place of what it holds, such as "ij" for a ligature. */
#pragma once

#include "core/base/text_set.h"

/* Zeroed, it changes nothing. */
typedef struct {
    text_set patterns; /* each with the place of its replacement */
    buffer replacements;
    size_t longest[256]; /* of the patterns that start with a byte */
} conversion;

enum { LONGEST_CONVERTED = 64 };

/* `from` has 1 to LONGEST_CONVERTED bytes. In it, _ at either end is that end of a word; any other _ is a
 * space. */
bool conversion_add(conversion *self, text from, text to);
/* At each place, the longest pattern is replaced. The result may be in one of the two buffers. */
text conversion_apply(const conversion *self, text word, buffer space[2]);
void conversion_free(conversion *self);
