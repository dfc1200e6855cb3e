/* What a cell or a line looks like, for choosing a reading. */
#pragma once

#include "core/base/buffer.h"

/* As people and spreadsheets write them: 12, -3.5, 1,234, 1 234,5, 2e-7, 40%, a date, and a list's "7)". */
bool cell_is_number(text cell);
bool cell_has_digit(text cell);
/* A word or a short phrase: no id, address or sentence. It may have JSON's escapes for letters. */
bool cell_is_word(text cell);
bool cell_is_sentence(text cell);
bool cell_starts_with_capital(text cell);
/* Empty, or a mark for a missing number such as NA. */
bool cell_is_no_value(text cell);
bool cell_is_part_of_speech(text cell);

/* Whether a column of words goes by this name: 0 if not, and higher for the surer names. */
enum { HEADING_LIKELY = 1, HEADING_SURE };
int heading_rank(text cell);
/* One of the names that the columns beside it often have. */
bool heading_is_for_notes(text cell);

/* More than blanks, quotes and separators, and neither a comment nor a fence. */
bool line_has_text(text line);
/* The size of `lines` without the last `count` that have text. */
size_t size_without_last_lines(text lines, size_t count);
size_t count_words(text line);
text first_word(text line);
text last_word(text line);
/* Takes the next line that is neither empty nor a comment, trimmed. */
bool next_content_line(text *rest, text *line);
/* How many of those there are, and in *passing how many pass the test. */
size_t count_content_lines(text lines, bool (*test)(text line), size_t *passing);

/* Replaces `copy` with text in which each byte that is not UTF-8 stands as a letter. Such bytes then do harm
 * only where they are read. */
text with_letters_for_bad_bytes(text bytes, buffer *copy);

/* Counts the different values among some thousands, a little too low. Zeroed, it is ready. */
typedef struct {
    unsigned char seen[1024];
    size_t count;
} distinct_counter;

void distinct_add(distinct_counter *self, text value);
