/* A lexicon, and what has been worked out about it. A run builds only the parts that its columns need. */
#pragma once

#include "engine/lexicon/anagrams.h"
#include "engine/lexicon/hooks.h"

/* Zeroed, it is empty. */
typedef struct lexicon_index {
    word_list words;
    bool is_the_input; /* so it has every selected entry of a length within the limits */
    hook_index hooks;
    anagram_index anagrams;
} lexicon_index;

/* Once it has its words: the bytes that they take with their tables, and with those of as many affixes. */
static inline size_t lexicon_index_size(const lexicon_index *self, const tile_set *set, bool with_anagrams,
                                        bool with_hooks, size_t affixes) {
    size_t size = 0;
    for (size_t length = 1; length <= MAX_WORD_LENGTH; length++) {
        size_t count = word_list_count(&self->words, length);
        size += count * length;
        if (count > 0 && with_anagrams)
            size += spelling_table_size(length, count, sizeof(anagram_set));
        if (count > 0 && with_hooks)
            size += spelling_table_size(length - 1, 2 * count, 2 * ((set->size + 7) / 8));
        size += count > 0 ? affixes * spelling_table_size(length - 1, count, 1) : 0;
    }
    return size;
}

/* Once it has its words. */
static inline bool lexicon_index_build(lexicon_index *self, bool with_anagrams, bool with_hooks,
                                       const index_plan *plan, tilesift_error *error) {
    return (!with_anagrams || anagram_index_build(&self->anagrams, &self->words, plan, error)) &&
           (!with_hooks || hook_index_build(&self->hooks, &self->words, plan, error));
}

static inline void lexicon_index_free(lexicon_index *self) {
    word_list_free(&self->words);
    spelling_map_free(&self->hooks.remainders);
    anagram_index_free(&self->anagrams);
}
