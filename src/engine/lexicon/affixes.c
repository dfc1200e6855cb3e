#include "engine/lexicon/affixes.h"

#include "tiles/sets/pattern.h"

typedef struct {
    const buffer *affix;
    size_t affix_length;
    word_end end;
    const word_list *words;
    spelling_map *remainders;
} builder;

static bool has_affix(const builder *self, text word) {
    return pattern_matches(self->affix, self->end == WORD_FRONT
                                            ? text_first(word, self->affix_length)
                                            : text_from(word, word.size - self->affix_length));
}

static bool add_length(void *context, size_t length, tilesift_error *error) {
    const builder *self = context;
    size_t count = word_list_count(self->words, length);
    size_t matching = 0;
    for (size_t i = 0; length >= self->affix_length && i < count; i++)
        matching += has_affix(self, word_list_word(self->words, length, i));
    if (matching == 0)
        return true;
    if (!spelling_map_reserve(self->remainders, length - self->affix_length, matching, 1, error))
        return false;
    for (size_t next = 0; next < count;) {
        text remainders[SPELLINGS_AT_ONCE];
        uint8_t *values[SPELLINGS_AT_ONCE];
        size_t gathered = 0;
        for (; next < count && gathered < SPELLINGS_AT_ONCE; next++) {
            text word = word_list_word(self->words, length, next);
            remainders[gathered] = word_without(word, self->end, self->affix_length);
            gathered += has_affix(self, word);
        }
        spelling_map_add(self->remainders, remainders, gathered, values);
        for (size_t i = 0; i < gathered; i++)
            *values[i] = true;
    }
    return true;
}

bool affix_find_remainders(const buffer *affix, word_end end, const word_list *words, const index_plan *plan,
                           spelling_map *remainders, tilesift_error *error) {
    builder self = {affix, BUFFER_COUNT(pattern_element, affix), end, words, remainders};
    return word_list_each_length(words, plan, add_length, &self, error);
}
