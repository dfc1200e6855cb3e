/* The words of a lexicon, grouped by length. A word is its tiles as a key has them, and the words of one
 * length lie end to end, so that they need no pointers or sizes. */
#pragma once

#include "core/base/number.h"
#include "engine/lexicon/word_set.h"
#include "tiles/score/scorer.h"

/* Zeroed, it is empty. */
typedef struct {
    buffer by_length[MAX_WORD_LENGTH + 1]; /* in no set order at first; the first stays empty */
} word_list;

/* Takes the words of a set that holds only spellings of 1 to MAX_WORD_LENGTH tiles. */
bool word_list_fill(word_list *self, const word_set *set, tilesift_error *error);
void word_list_free(word_list *self);

static inline size_t word_list_count(const word_list *self, size_t length) {
    return length > 0 && length <= MAX_WORD_LENGTH ? self->by_length[length].size / length : 0;
}

static inline text word_list_word(const word_list *self, size_t length, size_t place) {
    return (text){self->by_length[length].data + place * length, length};
}

typedef enum { WORD_FRONT, WORD_BACK } word_end;

static inline text word_without(text word, word_end end, size_t tiles) {
    return (text){word.data + (end == WORD_FRONT ? tiles : 0), word.size - tiles};
}

/* For building an index of the words. */
typedef struct {
    const tilesift_scorer *scorer;
    unsigned threads;
    monitor *monitor;
} index_plan;

/* Calls `build` for each length that has words, on all threads. */
bool word_list_each_length(const word_list *self, const index_plan *plan,
                           bool (*build)(void *context, size_t length, tilesift_error *error), void *context,
                           tilesift_error *error);
