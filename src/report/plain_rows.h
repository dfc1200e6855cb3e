/* Default rows at full speed: a row is one wide copy of the word and one of a ready-made tail. */
#pragma once

#include "base/escape.h"
#include "score/scorer.h"

enum { TAILS_HIGHEST_SCORE = 999, TAILS_MOST_BLANKS = 9, TAILS_OUTCOME_BITS = 4, TAIL_WIDTH = 16 };

/* All that follows the word in a row, such as ",19,1,ok\n". */
typedef struct {
    char (*items)[TAIL_WIDTH]; /* by score << TAILS_OUTCOME_BITS | outcome */
    /* What a tail holds, from which its size follows. */
    uint8_t marks; /* bytes of delimiters and line end */
    bool has_score;
    bool has_blanks;
    bool has_status;
} row_tails;

typedef struct {
    /* Appends a row for each entry of a judged slice. */
    void (*write)(const row_tails *tails, const csv_dialect *dialect, const scorer_space *space, buffer *out);
} plain_row_writer;

ISA_DECLARE(plain_row_writer, plain_row_writer);
