#include "darts/checkouts/walk.h"

static size_t next_start(const walk *self, size_t chosen) {
    return self->ends->rules->ordered ? 0 : chosen;
}

/* Goes to the first child from segment `from` on that has checkouts, if there is one. */
static bool enter_child(walk *self, size_t from) {
    const tilesift_darts *rules = self->ends->rules;
    size_t darts_left = self->darts - self->depth;
    size_t end = self->depth == 0 ? rules->openers : rules->board.size;
    if (from >= end ||
        (self->depth > 0 && endings_ways(self->ends, darts_left, self->left, next_start(self, from)) == 0))
        return false;
    for (size_t i = from; i < end; i++) {
        size_t left = self->left - darts_value(rules, i);
        if (endings_ways(self->ends, darts_left - 1, left, next_start(self, i)) > 0) {
            self->unchanged = MIN(self->unchanged, self->depth);
            self->path[self->depth++] = (uint16_t)i;
            self->left = left;
            return true;
        }
    }
    return false;
}

/* Goes to the first node with checkouts, from the present score and number of darts on. */
static void enter_root(walk *self) {
    const tilesift_darts *rules = self->ends->rules;
    for (;; self->darts++) {
        if (self->darts > rules->max_darts) {
            self->darts = darts_min_count(rules);
            self->score++;
        }
        self->finished = self->score > rules->scores.high;
        self->depth = self->unchanged = 0;
        self->left = self->score;
        self->leaf_depth = self->darts == 1 ? 0 : self->darts - MIN(self->ends->longest, self->darts - 1);
        if (self->finished || (self->darts == 1 ? walk_rows(self) > 0 : enter_child(self, 0)))
            return;
    }
}

void walk_start(walk *self, const endings *ends) {
    *self =
        (walk){.ends = ends, .score = (size_t)ends->rules->scores.low, .darts = darts_min_count(ends->rules)};
    enter_root(self);
}

size_t walk_rows(const walk *self) {
    if (self->depth > 0)
        return endings_ways(self->ends, self->darts - self->depth, self->left,
                            next_start(self, self->path[self->depth - 1]));
    const uint32_t *first = self->ends->first[0];
    return self->score <= self->ends->rules->highest_value ? first[self->score + 1] - first[self->score] : 0;
}

void walk_descend(walk *self) {
    enter_child(self, next_start(self, self->path[self->depth - 1]));
}

void walk_advance(walk *self) {
    while (self->depth > 0) {
        size_t done = self->path[--self->depth];
        self->left += darts_value(self->ends->rules, done);
        if (enter_child(self, done + 1))
            return;
    }
    self->darts++;
    enter_root(self);
}
