/* Flags name the classes of affixes that a stem or another affix takes. They are read from a file's bytes as
 * they are stored, since many dictionaries have flags that are not text in their own encoding. */
#pragma once

#include <stdint.h>

#include "core/base/buffer.h"

typedef uint16_t affix_flag; /* 0 is none */

enum { FLAG_COUNT = UINT16_MAX + 1 };

typedef enum { FLAGS_BYTE, FLAGS_LONG, FLAGS_NUMBER, FLAGS_UTF8 } flag_syntax;

/* Rising, and each once. */
typedef struct {
    const affix_flag *items;
    size_t count;
} flag_set;

/* Takes the next flag off the front; 0 if there is none. */
affix_flag flag_take(flag_syntax syntax, text *rest);
/* Replaces `storage`, and borrows from it. */
flag_set flags_parse(flag_syntax syntax, text written, buffer *storage);

static inline bool flags_have(flag_set self, affix_flag wanted) {
    const affix_flag *first = self.items;
    for (size_t count = self.count; count > 1; count -= count / 2)
        first += first[count / 2] <= wanted ? count / 2 : 0;
    return self.count > 0 && *first == wanted;
}
