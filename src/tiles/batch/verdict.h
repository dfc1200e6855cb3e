/* The result for one entry, in the four bytes that a kernel writes. */
#pragma once

#include <string.h>

#include "tilesift/score.h"

enum { MAX_WORD_LENGTH = 64, WORD_STATUS_COUNT = 5 };

/* The rejections in the order of tilesift_word_status, then one for each number of blanks. */
enum {
    OUTCOME_BAD_CHAR,
    OUTCOME_TOO_SHORT,
    OUTCOME_TOO_LONG,
    OUTCOME_NO_TILES,
    OUTCOME_OK,
    OUTCOME_NO_ENTRY = UINT8_MAX /* of a row that is never selected */
};

typedef struct {
    uint16_t score; /* 0 if rejected */
    uint8_t outcome;
    uint8_t length; /* in tiles, capped at 255; 0 if it cannot be spelled */
} verdict;

/* A verdict as one word, which loops can load as vectors, and its members in that word. */
static inline uint32_t verdict_bits(const verdict *self) {
    uint32_t whole;
    memcpy(&whole, self, sizeof whole);
    return whole;
}

#define VERDICT_LOW_END_FIRST (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

static inline uint32_t bits_score(uint32_t whole) {
    return VERDICT_LOW_END_FIRST ? whole & UINT16_MAX : whole >> 16;
}

static inline uint32_t bits_outcome(uint32_t whole) {
    return whole >> (VERDICT_LOW_END_FIRST ? 16 : 8) & UINT8_MAX;
}

static inline uint32_t bits_length(uint32_t whole) {
    return VERDICT_LOW_END_FIRST ? whole >> 24 : whole & UINT8_MAX;
}

/* The usual verdicts each have a bin to be counted in, numbered in 16 bits. The length is lowest, which
 * spreads the busy bins over the cache. */
enum { BIN_SCORE_SHIFT = 5, BIN_OUTCOME_SHIFT = 13, BIN_BITS = 16 };

static inline uint32_t bits_bin(uint32_t whole) {
    return bits_length(whole) | bits_score(whole) << BIN_SCORE_SHIFT |
           bits_outcome(whole) << BIN_OUTCOME_SHIFT;
}

static inline bool bits_fit_bin(uint32_t whole) {
    return bits_length(whole) >> BIN_SCORE_SHIFT == 0 &&
           bits_score(whole) >> (BIN_OUTCOME_SHIFT - BIN_SCORE_SHIFT) == 0 &&
           bits_outcome(whole) >> (BIN_BITS - BIN_OUTCOME_SHIFT) == 0;
}

static inline verdict verdict_of_bin(unsigned bin) {
    return (verdict){.score = bin >> BIN_SCORE_SHIFT & UINT8_MAX,
                     .outcome = (uint8_t)(bin >> BIN_OUTCOME_SHIFT),
                     .length = bin % (1U << BIN_SCORE_SHIFT)};
}

static inline bool verdict_is_ok(verdict self) {
    return self.outcome >= OUTCOME_OK;
}

static inline unsigned verdict_blanks(verdict self) {
    return verdict_is_ok(self) ? self.outcome - (unsigned)OUTCOME_OK : 0;
}

static inline tilesift_word_status outcome_status(unsigned outcome) {
    return outcome >= OUTCOME_OK ? TILESIFT_WORD_OK : (tilesift_word_status)(outcome + 1);
}

typedef struct {
    char name[47]; /* padded, for a wide copy */
    uint8_t size;
} status_text;

/* By tilesift_word_status. */
extern const status_text word_statuses[WORD_STATUS_COUNT];
