/* Tile sets, and scoring words in memory. */
#ifndef TILESIFT_SCORE_H
#define TILESIFT_SCORE_H

#include "tilesift/common.h"

typedef struct tilesift_scorer_rules {
    int min_length; /* in tiles, 1 to 64 */
    int max_length;
    int blanks;         /* -1 is as many as the set or rack has */
    bool no_fold;       /* accents and ligatures are not simplified */
    const char *tiles;  /* a built-in set or a tile-set file; NULL is "english" */
    const char *rack;   /* tiles to use in place of the bag, such as "AEINRS?"; may be NULL */
    const char *kernel; /* "portable", "avx2", "avx512" or "neon"; NULL is the fastest here */
} tilesift_scorer_rules;

#define TILESIFT_SCORER_RULES_INIT                                                                           \
    TILESIFT_DEFAULTS(tilesift_scorer_rules,                                                                 \
                      TILESIFT_SET(min_length, 2) TILESIFT_SET(max_length, 15) TILESIFT_SET(blanks, -1))

/* The first that applies. */
typedef enum tilesift_word_status {
    TILESIFT_WORD_OK = 0,
    TILESIFT_WORD_BAD_CHAR = 1,
    TILESIFT_WORD_TOO_SHORT = 2,
    TILESIFT_WORD_TOO_LONG = 3,
    TILESIFT_WORD_NO_TILES = 4
} tilesift_word_status;

typedef struct tilesift_verdict {
    tilesift_word_status status;
    int score; /* this and `blanks` are 0 unless the status is TILESIFT_WORD_OK */
    int blanks;
    int length; /* in tiles, but at most 255; 0 for TILESIFT_WORD_BAD_CHAR */
} tilesift_verdict;

/* Rules made ready for use. It never changes, so threads may share one. */
typedef struct tilesift_scorer tilesift_scorer;

/* NULL rules are the defaults. On success the caller owns *scorer; otherwise it is NULL. */
TILESIFT_API tilesift_status tilesift_scorer_new(const tilesift_scorer_rules *rules, tilesift_scorer **scorer,
                                                 tilesift_error *error);
/* Accepts NULL. */
TILESIFT_API void tilesift_scorer_free(tilesift_scorer *scorer);

/* The name of the kernel in use, in static storage. */
TILESIFT_API const char *tilesift_scorer_kernel(const tilesift_scorer *scorer);

/* Fills a verdict for each of `count` NUL-terminated words, on the calling thread. Spaces around a word, and
 * a line end after it, are ignored. A rejected word is not an error. Words are scored side by side, so pass
 * many at once. */
TILESIFT_API tilesift_status tilesift_score_words(const tilesift_scorer *scorer, const char *const *words,
                                                  size_t count, tilesift_verdict *verdicts,
                                                  tilesift_error *error);

/* The same for words that lie end to end, with no NULs: word i runs from bytes + offsets[i] to the next of
 * the `count` + 1 offsets. They are read where they lie, and no byte outside them is. */
TILESIFT_API tilesift_status tilesift_score_joined_words(const tilesift_scorer *scorer, const char *bytes,
                                                         const int32_t *offsets, size_t count,
                                                         tilesift_verdict *verdicts, tilesift_error *error);

/* The same for one word of `size` bytes, which needs no NUL. It is the quicker call for a word alone. */
TILESIFT_API tilesift_status tilesift_score_word(const tilesift_scorer *scorer, const char *word, size_t size,
                                                 tilesift_verdict *result, tilesift_error *error);

/* Writes a built-in set or a tile-set file to the path `output`, as a file to edit. With NULL `tiles`, it
 * lists the built-in sets. */
TILESIFT_API tilesift_status tilesift_write_tiles(const char *tiles, const char *output,
                                                  tilesift_error *error);

/* "ok", "bad_char", "too_short", "too_long" or "no_tiles", in static storage; NULL for any other value. */
TILESIFT_API const char *tilesift_word_status_name(tilesift_word_status status);

#endif
