/* The words of a lexicon, grouped by length. A word is its tiles as a key has them, and the words of one
 * length lie end to end, so that they need no pointers or sizes. */
#pragma once

#include "lexicon/word_set.h"

/* Zeroed, it is empty. */
typedef struct {
    buffer by_length[LONGEST_WORD + 1]; /* in no set order; the first stays empty */
} word_list;

/* Takes the words of a set that holds only spellings of 1 to LONGEST_WORD tiles. */
bool word_list_fill(word_list *self, const word_set *set, tilesift_error *error);
void word_list_free(word_list *self);

static inline size_t word_list_count(const word_list *self, size_t length) {
    return length > 0 && length <= LONGEST_WORD ? self->by_length[length].size / length : 0;
}

static inline text word_list_word(const word_list *self, size_t length, size_t place) {
    return (text){self->by_length[length].data + place * length, length};
}
