/* A chart of the best route for each score, as CSV, Markdown or a page to print. */
#pragma once

#include "darts/checkouts/advice.h"

enum { MAX_VISIT_SCORE = 180 };

/* One player's routes, by score, in place of the router's. */
typedef struct {
    double sigma;
    double chances[MAX_VISIT_SCORE + 1];
    route routes[MAX_VISIT_SCORE + 1];
    route with_two_darts[MAX_VISIT_SCORE + 1];
} personal_routes;

/* `player` may be NULL. */
bool chart_write(const tilesift_darts *darts, const personal_routes *player, tilesift_chart_form form,
                 buffer *out, const monitor *watcher, tilesift_error *error);

/* Its rows. */
typedef struct {
    router routes;
    const personal_routes *player;
    size_t lowest;
    size_t count;
} chart;

static inline route chart_route(const chart *self, size_t score) {
    return self->player != NULL ? self->player->routes[score] : router_find(&self->routes, score);
}

bool chart_write_page(const chart *self, buffer *out, tilesift_error *error);
