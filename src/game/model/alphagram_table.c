#include "game/model/alphagram_table.h"

#include <stdlib.h>

#include "game/model/layout.h"

typedef struct {
    const word_graph *graph;
    buffer words;                                          /* alphagram_word */
    buffer keys;                                           /* uint64_t, for each word */
    uint8_t word[sizeof(alphagram_word) + MAX_BOARD_SIDE]; /* as it is stored */
} word_walk;

static void list_words(word_walk *self, const word_edge *edge, uint8_t length, uint64_t key) {
    if (edge_ends_word(edge)) {
        memcpy(self->word, &(alphagram_word){alphagram_check(key), length}, sizeof(alphagram_word));
        buffer_append(&self->words, self->word, sizeof(alphagram_word) + length);
        buffer_append(&self->keys, &key, sizeof key);
    }
    for (edge_range edges = word_graph_edges_after(self->graph, edge); edges.first < edges.end;
         edges.first++) {
        self->word[sizeof(alphagram_word) + length] = (tile_id)edges.first->tile;
        list_words(self, edges.first, (uint8_t)(length + 1), key + alphagram_term(edges.first->tile));
    }
}

static uint32_t size_of_word(const char *stored) {
    return (uint32_t)sizeof(alphagram_word) + ((const alphagram_word *)stored)->length;
}

/* A counting sort: each start is first its bucket's end, and moves down as the bucket fills. */
static bool fill_buckets(alphagram_table *self, text words, const uint64_t *keys, size_t count) {
    enum { MAX_WORDS_PER_BUCKET = 6 };
    size_t buckets = 2;
    for (self->shift = 63; buckets * MAX_WORDS_PER_BUCKET < count; self->shift--)
        buckets *= 2;
    self->buckets = calloc(buckets + 1, sizeof *self->buckets);
    self->words = malloc(words.size + 1);
    if (self->buckets == NULL || self->words == NULL)
        return false;
    const char *word = words.data;
    for (size_t i = 0; i < count; i++, word += size_of_word(word)) {
        self->buckets[keys[i] >> self->shift].filter |= alphagram_bits(keys[i]);
        self->buckets[keys[i] >> self->shift].start += size_of_word(word);
    }
    for (size_t bucket = 0; bucket < buckets; bucket++)
        self->buckets[bucket + 1].start += self->buckets[bucket].start;
    word = words.data;
    for (size_t i = 0; i < count; i++, word += size_of_word(word))
        memcpy(self->words + (self->buckets[keys[i] >> self->shift].start -= size_of_word(word)), word,
               size_of_word(word));
    return true;
}

bool alphagram_table_build(alphagram_table *self, const word_graph *graph, tilesift_error *error) {
    word_walk walk = {.graph = graph};
    list_words(&walk, &graph->root, 0, 0);
    bool built = !walk.words.failed && !walk.keys.failed && walk.words.size <= UINT32_MAX &&
                 fill_buckets(self, buffer_text(&walk.words), BUFFER_ITEMS(uint64_t, &walk.keys),
                              BUFFER_COUNT(uint64_t, &walk.keys));
    buffer_free(&walk.words);
    buffer_free(&walk.keys);
    if (!built)
        alphagram_table_free(self);
    return built || error_memory(error);
}

void alphagram_table_free(alphagram_table *self) {
    free(self->buckets);
    free(self->words);
    *self = (alphagram_table){0};
}
