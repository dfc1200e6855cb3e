/* The best checkout of each score: the fewest darts, then the preferred last dart, then the easiest. */
#pragma once

#include "darts/rules.h"

typedef struct {
    size_t count; /* 0 if there is no route */
    segment darts[MOST_DARTS];
    uint64_t rank; /* lower is better */
} route;

/* The easiest way to score each total with each number of darts. */
typedef struct {
    const tilesift_darts *rules;
    size_t scores;
    uint32_t *effort; /* by darts, then score */
} router;

/* Prepares for scores up to `highest`, and for `darts` darts before the last. */
bool router_init(router *self, const tilesift_darts *rules, size_t highest, size_t darts,
                 tilesift_error *error);
void router_free(router *self);

route router_find(const router *self, size_t score);
/* Appends "T20 T20 D25". */
void route_append(buffer *out, const route *self);
