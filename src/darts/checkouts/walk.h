/* A walk over the tree of checkouts, in the order of the listing. A node is a score, a number of darts and
 * the first few of them. A leaf leaves only an ending to add. It never visits a node with no checkouts. */
#pragma once

#include "darts/checkouts/endings.h"

/* Plain data: a copy goes on from the same place. */
typedef struct {
    const endings *ends;
    bool finished;
    size_t score;
    size_t darts;
    size_t leaf_depth;
    size_t depth;
    size_t left; /* the score that remains */
    size_t
        unchanged; /* darts of the path that have stayed since the caller last set this; 0 for a new root */
    uint16_t path[MAX_DARTS];
} walk;

void walk_start(walk *self, const endings *ends);
/* The checkouts under the node: exact at a leaf, and elsewhere up to MANY_WAYS. */
size_t walk_rows(const walk *self);
/* Goes to the first child of a node that is not a leaf. */
void walk_descend(walk *self);
/* Goes past the node and all under it. */
void walk_advance(walk *self);

static inline bool walk_at_leaf(const walk *self) {
    return self->depth == self->leaf_depth;
}

/* A leaf's endings. */
static inline const ending *walk_endings(const walk *self) {
    size_t kind = self->darts == 1 ? 0 : self->darts - self->depth;
    return self->ends->texts[kind] + self->ends->first[kind][self->left];
}
