/* What to throw at a score that has no checkout: the darts in hand, so as to leave the easiest finish. */
#pragma once

#include "darts/checkouts/route.h"

typedef struct {
    route setup; /* none if nothing helps */
    size_t left;
    route finish; /* in the next visit; none if that is too soon */
} advice;

/* Zeroed, it can be freed. */
typedef struct {
    const router *routes;
    uint32_t *efforts; /* the least to score each total, by the number of darts and then the total */
} adviser;

/* The router is borrowed, and must be ready for a visit's darts. */
bool adviser_init(adviser *self, const router *routes, tilesift_error *error);
void adviser_free(adviser *self);
advice adviser_find(const adviser *self, size_t score);
