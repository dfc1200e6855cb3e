#include "lexicon/word_list.h"

static void add_word(void *context, const tile_key *key) {
    text tiles = tile_key_content(key);
    buffer_append_padded(&((word_list *)context)->by_length[tiles.size], tiles, KEY_WIDTH);
}

bool word_list_fill(word_list *self, const word_set *set, tilesift_error *error) {
    word_set_each(set, add_word, self);
    for (size_t length = 1; length <= LONGEST_WORD; length++)
        if (!buffer_check(&self->by_length[length], error))
            return false;
    return true;
}

void word_list_free(word_list *self) {
    for (size_t length = 1; length <= LONGEST_WORD; length++)
        buffer_free(&self->by_length[length]);
}
