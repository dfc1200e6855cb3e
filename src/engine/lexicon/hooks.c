#include "engine/lexicon/hooks.h"

typedef struct {
    hook_index *index;
    const word_list *words;
} builder;

static void add_hooks(const builder *self, size_t length, size_t first, size_t count, word_end end) {
    text remainders[SPELLINGS_AT_ONCE] = {0};
    uint8_t *hooks[SPELLINGS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        remainders[i] = word_without(word_list_word(self->words, length, first + i), end, 1);
    spelling_map_add(&self->index->remainders, remainders, count, hooks);
    for (size_t i = 0; i < count; i++) {
        unsigned bit = (uint8_t)(end == WORD_FRONT ? remainders[i].data[-1] : *text_end(remainders[i])) - 1U;
        hooks[i][end * self->index->bytes_per_end + bit / 8] |= (uint8_t)(1U << bit % 8);
    }
}

static bool add_length(void *context, size_t length, tilesift_error *error) {
    const builder *self = context;
    size_t count = word_list_count(self->words, length);
    if (!spelling_map_reserve(&self->index->remainders, length - 1, 2 * count, 2 * self->index->bytes_per_end,
                              error))
        return false;
    for (size_t first = 0; first < count; first += SPELLINGS_AT_ONCE) {
        add_hooks(self, length, first, MIN(count - first, SPELLINGS_AT_ONCE), WORD_FRONT);
        add_hooks(self, length, first, MIN(count - first, SPELLINGS_AT_ONCE), WORD_BACK);
    }
    return true;
}

bool hook_index_build(hook_index *self, const word_list *words, const index_plan *plan,
                      tilesift_error *error) {
    self->bytes_per_end = (plan->scorer->set.size + 7) / 8;
    return word_list_each_length(words, plan, add_length, &(builder){self, words}, error);
}
