/* How a checkout can go on from any point: the number of ways, to prune the search and cut it into equal
 * jobs, and the ready text of its last few darts.
 *
 * The counts saturate, which keeps them small. */
#pragma once

#include "darts/board/rules.h"

enum { MANY_WAYS = UINT16_MAX, MAX_ENDING_DARTS = 3 };

/* The last darts of a row, and its line end. */
typedef struct {
    char bytes[15];
    uint8_t size;
} ending;

typedef struct {
    const tilesift_darts *rules;
    size_t starts; /* the values that `from` can take */
    /* For each number of darts left, only the scores that a wanted checkout can pass through are kept. */
    struct {
        size_t lowest;
        size_t count;
        uint16_t *ways; /* by score, then `from` */
    } left[MAX_DARTS];
    uint16_t *storage;

    /* Index n is for endings of n darts, and 0 for a dart that is a whole checkout. Each is sorted by score
     * and then by falling first segment, so that those from some segment on come first. */
    unsigned longest;
    ending *texts[MAX_ENDING_DARTS + 1];
    uint32_t *first[MAX_ENDING_DARTS + 1]; /* by score, and one more */
} endings;

bool endings_init(endings *self, const tilesift_darts *rules, tilesift_error *error);
void endings_free(endings *self);

/* The ways to score `score` with `darts` darts, of which all but the last are segments from `from` on.
 * `from` is 0 for ordered checkouts. It stops counting at MANY_WAYS. */
static inline unsigned endings_ways(const endings *self, size_t darts, size_t score, size_t from) {
    size_t place = score - self->left[darts].lowest;
    return place < self->left[darts].count ? self->left[darts].ways[place * self->starts + from] : 0;
}
