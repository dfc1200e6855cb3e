#include "engine/summary/summary.h"

#include <stdlib.h>

void best_words_offer(best_words *self, text word, unsigned score) {
    if (score < best_words_entry_score(self))
        return;
    self->count += self->count < BEST_WORD_COUNT;
    size_t place = self->count - 1;
    buffer reused = self->items[place].word;
    for (; place > 0 && self->items[place - 1].score < score; place--)
        self->items[place] = self->items[place - 1];
    reused.size = 0;
    buffer_append_text(&reused, word);
    self->failed |= reused.failed;
    self->items[place].score = score;
    self->items[place].word = reused;
}

void best_words_merge(best_words *self, const best_words *later) {
    self->failed |= later->failed;
    for (size_t i = 0; i < later->count; i++)
        best_words_offer(self, buffer_text(&later->items[i].word), later->items[i].score);
}

void best_words_free(best_words *self) {
    for (size_t i = 0; i < BEST_WORD_COUNT; i++)
        buffer_free(&self->items[i].word);
}

bool summary_init(summary *self, unsigned highest_score, tilesift_error *error) {
    *self = (summary){.score_count = (size_t)highest_score + 1};
    self->by_score = calloc(self->score_count, sizeof *self->by_score);
    self->tiles = calloc(TILE_SET_MAX_TILES, sizeof *self->tiles);
    return (self->by_score != NULL && self->tiles != NULL) || error_memory(error);
}

void summary_free(summary *self) {
    free(self->by_score);
    free(self->tiles);
    best_words_free(&self->best);
    character_counts_free(&self->bad_characters);
}

void summary_name_tiles(summary *self, const tile_set *set) {
    self->tile_count = set->size;
    for (size_t id = 0; id < set->size; id++) {
        memcpy(self->tiles[id].name, set->tiles[id].name, TILE_NAME_CAPACITY);
        self->tiles[id].in_bag = set->tiles[id].count;
    }
}

uint64_t summary_entries(const summary *self) {
    uint64_t entries = 0;
    for (size_t status = 0; status < WORD_STATUS_COUNT; status++)
        entries += self->status[status];
    return entries;
}

uint64_t summary_score_sum(const summary *self) {
    uint64_t sum = 0;
    for (size_t score = 0; score < self->score_count; score++)
        sum += score * self->by_score[score];
    return sum;
}

summary_tile summary_all_tiles(const summary *self) {
    summary_tile all = {0};
    for (size_t id = 0; id < self->tile_count; id++) {
        all.in_bag += self->tiles[id].in_bag;
        all.uses += self->tiles[id].uses;
    }
    return all;
}
