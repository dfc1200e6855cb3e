/* A lower bound on a form's length in tiles, which adds up over its parts. It spares making forms that
 * --length would drop. */
#pragma once

#include "reader/hunspell/rule_index.h"
#include "tiles/sets/speller.h"

/* Zeroed, it rules nothing out, and every length is 0. */
typedef struct {
    int64_t longest;
    int32_t *growths;          /* by rule: what it adds, less what it strips */
    int32_t *least_growths;    /* by root, of its rules */
    int64_t most_shrinking[2]; /* by side, of the rules that can follow another; 0 or less */
    bool may_be_no_tile[SPELLER_CACHED];
    bool trusts_other_characters;
} length_bound;

/* With a `longest` of 0 it stays zeroed. */
bool length_bound_init(length_bound *self, const rule_index *index, const speller *tiles, uint64_t longest,
                       tilesift_error *error);
void length_bound_free(length_bound *self);
int64_t length_bound_of(const length_bound *self, text word);

static inline int64_t length_bound_growth(const length_bound *self, uint32_t rule) {
    return self->growths != NULL ? self->growths[rule] : 0;
}

static inline int64_t length_bound_least_growth(const length_bound *self, uint32_t root) {
    return self->growths != NULL ? self->least_growths[root] : 0;
}
