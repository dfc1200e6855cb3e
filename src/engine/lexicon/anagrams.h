/* The words of each length in order of rank: by their combinations from the most, then by alphagram, then by
 * their tiles. Words with the same tiles are then neighbours, and a map leads from an alphagram to them. */
#pragma once

#include "engine/lexicon/spelling_map.h"
#include "engine/lexicon/word_list.h"

/* The words that have one alphagram. */
typedef struct {
    uint32_t first; /* place among the words of that length */
    uint32_t count;
    uint32_t rank; /* of the alphagram, from 1 */
    uint32_t tie;  /* the place in tie_ends of the rank before the run that it is in */
} anagram_set;

/* Zeroed, it is empty. */
typedef struct {
    spelling_map sets;
    /* uint32_t: 0, and then the last rank of each run of words with equal combinations. */
    buffer tie_ends[MAX_WORD_LENGTH + 1];
    size_t largest_sets[MAX_WORD_LENGTH + 1]; /* in words */
} anagram_index;

/* Puts `words` in order of rank. */
bool anagram_index_build(anagram_index *self, word_list *words, const index_plan *plan,
                         tilesift_error *error);
void anagram_index_free(anagram_index *self);

/* The ranks that have the same combinations as a set that is not empty. */
static inline range anagram_set_tied_ranks(anagram_set self, const anagram_index *index, size_t length) {
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &index->tie_ends[length]) + self.tie;
    return (range){ends[0] + 1U, ends[1]};
}

static inline void anagram_set_prefetch(anagram_set self, const word_list *words, size_t length) {
    if (self.count > 0)
        __builtin_prefetch(word_list_word(words, length, self.first).data, 0, PREFETCH_TO_L2);
}

/* 0 unless the word is in the set, which is not empty. */
static inline uint32_t anagram_set_find_rank(anagram_set self, const word_list *words, text word) {
    size_t place = self.first;
    for (size_t left = self.count; left > 1; left -= left / 2)
        if (memcmp(word_list_word(words, word.size, place + left / 2).data, word.data, word.size) <= 0)
            place += left / 2;
    return tiles_equal(word, word_list_word(words, word.size, place).data) ? (uint32_t)place + 1 : 0;
}
