/* Scoring words that the caller holds in memory. */
#pragma once

#include "tiles/score/scorer.h"

typedef struct {
    size_t count;
    /* Either these, which end in NULs, */
    const char *const *strings;
    /* or word i runs from bytes + offsets[i] to the next. */
    const int32_t *offsets;
    const char *bytes;
    text readable; /* the memory that they lie in */
} word_array;

/* Makes a batch of the words from `first` on, with every row selected. A word that the kernel deferred does
 * not have its span, unless `with_text`. */
bool scorer_judge_words(const tilesift_scorer *self, const word_array *words, size_t first, bool with_keys,
                        bool with_text, entry_batch *batch, scorer_space *space, tilesift_error *error);
