/* Default rows at full speed: a row is one wide copy of the word and one of a ready-made tail. */
#pragma once

#include "core/simd/isa.h"
#include "tiles/batch/entry_batch.h"

/* Text is made ahead for every outcome and score, if the rules allow no more than these. */
enum { READY_MAX_SCORE = 999, READY_MAX_BLANKS = 9, READY_OUTCOME_BITS = 4, TAIL_WIDTH = 16 };

/* Takes a verdict_bits. */
static inline uint32_t ready_index(uint32_t whole) {
    return bits_score(whole) << READY_OUTCOME_BITS | bits_outcome(whole);
}

static inline verdict ready_verdict(size_t index) {
    return (verdict){.score = (uint16_t)(index >> READY_OUTCOME_BITS),
                     .outcome = index % (1U << READY_OUTCOME_BITS)};
}

/* All that follows the word in a row, such as ",19,1,ok\n". */
typedef struct {
    const char *items; /* by ready_index, TAIL_WIDTH apart */
    /* What a tail holds, from which its size follows. */
    uint8_t marks; /* bytes of delimiters and line end */
    bool has_score;
    bool has_blanks;
    bool has_status;
} row_tails;

typedef struct {
    /* Appends a row for each selected entry. `ends` is as for cells_join. */
    void (*write)(const row_tails *tails, const csv_dialect *dialect, const entry_batch *batch, buffer *out,
                  buffer *ends);
} tail_writer;

ISA_DECLARE(tail_writer, tail_writer);
