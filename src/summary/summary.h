/* The counts and best words of a run. */
#pragma once

#include "score/scorer.h"

enum { BEST_WORD_COUNT = 10 };

/* Best first; of equal scores, the one offered first. Zeroed, it is empty. */
typedef struct {
    size_t count;
    struct {
        unsigned score;
        buffer word;
    } items[BEST_WORD_COUNT];
    bool failed; /* memory ran out */
} best_words;

/* The lowest score that would get in. */
static inline unsigned best_words_entry_score(const best_words *self) {
    return self->count < BEST_WORD_COUNT ? 0 : self->items[BEST_WORD_COUNT - 1].score + 1;
}

void best_words_offer(best_words *self, text word, unsigned score);
/* Offers all of `later`. */
void best_words_merge(best_words *self, const best_words *later);
void best_words_free(best_words *self);

/* The `by_` counts are of entries that are ok. */
typedef struct {
    uint64_t skipped_lines;
    uint64_t status[WORD_STATUS_COUNT];
    uint64_t by_length[LONGEST_WORD + 1];
    uint64_t by_blanks[LONGEST_WORD + 1];
    uint64_t *by_score;
    size_t score_count; /* the size of by_score */
    best_words best;
} summary;

bool summary_init(summary *self, unsigned highest_score, tilesift_error *error);
void summary_free(summary *self);
uint64_t summary_entries(const summary *self);
uint64_t summary_score_sum(const summary *self);

/* One thread's counts. The usual verdicts are counted by bin, so that an entry costs one increment. */
typedef struct {
    uint64_t usual[1 << BIN_BITS];
    summary others;
} tally;

/* NULL if memory ran out. */
tally *tally_new(unsigned highest_score);
void tally_free(tally *self);
/* Counts the selected rows, and offers `best` the words that score `floor` or more. */
void tally_add(tally *self, const tilesift_scorer *scorer, const entry_batch *batch, unsigned floor,
               best_words *best);
void summary_add_tally(summary *self, const tally *counts);
