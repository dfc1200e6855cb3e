/* What a cell or a line looks like, for guessing a layout. */
#pragma once

#include "core/base/text.h"

/* As people and spreadsheets write them: 12, -3.5, 1,234, 1 234,5, 2e-7, 40%, and a list's "7." or "7)". */
bool looks_like_number(text cell);
/* Letters, and no digits. */
bool looks_like_word(text cell);
/* One of the names that a column of words goes by. */
bool names_word_column(text cell);
/* One of the names that the columns beside it often have. */
bool names_other_column(text cell);
/* Empty, or a mark for a missing number such as NA. */
bool looks_like_no_value(text cell);
size_t count_words(text line);
/* Takes the next line that is neither empty nor a comment, trimmed. */
bool next_content_line(text *rest, text *line);
/* Whether the name ends in `extension`, before that of any compression. */
bool is_named(const char *path, const char *extension);

static inline bool is_named_as_table(const char *path) {
    return is_named(path, ".csv") || is_named(path, ".tsv");
}
