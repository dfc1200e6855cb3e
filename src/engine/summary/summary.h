/* The counts and best words of a run. */
#pragma once

#include "engine/summary/character_counts.h"
#include "tiles/score/scorer.h"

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

/* The most that a stored summary's integers hold. */
#define SUMMARY_MAX_TOTAL ((uint64_t)INT64_MAX)
#define SUMMARY_TOO_HIGH "the weights bring a total over 2^63 - 1; scale the field of --weight down"

/* Adds count * times. Returns false if the total is then too high. */
static inline bool summary_total_add(uint64_t *total, uint64_t count, uint64_t times) {
    uint64_t product = 0;
    return !__builtin_mul_overflow(count, times, &product) &&
           !__builtin_add_overflow(*total, product, total) && *total <= SUMMARY_MAX_TOTAL;
}

typedef struct {
    char name[TILE_NAME_CAPACITY];
    uint64_t in_bag;
    uint64_t uses;
} summary_tile;

/* The `by_` counts and the tiles' uses are of entries that are ok. */
typedef struct {
    const char *weight; /* the heading of the field that entries are weighted by, borrowed; or NULL */
    uint64_t skipped_lines;
    uint64_t status[WORD_STATUS_COUNT];
    uint64_t by_length[MAX_WORD_LENGTH + 1];
    uint64_t by_blanks[MAX_WORD_LENGTH + 1];
    uint64_t *by_score;
    size_t score_count; /* the size of by_score */
    best_words best;

    bool lacks_letters; /* the rest is unknown, as tilesift 1.0 did not store it */
    character_counts bad_characters;
    summary_tile *tiles; /* in the set's order, without the blank; there is room for any set */
    size_t tile_count;
} summary;

bool summary_init(summary *self, unsigned highest_score, tilesift_error *error);
void summary_free(summary *self);
void summary_name_tiles(summary *self, const tile_set *set);
uint64_t summary_entries(const summary *self);
uint64_t summary_score_sum(const summary *self);
/* The totals of all tiles, with no name. */
summary_tile summary_all_tiles(const summary *self);
