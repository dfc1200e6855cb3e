/* Leave values in closed form. A rack is worth the sum of a weight for each of its tiles and each pair of
 * them. A leave's value is the mean worth of the racks that it can be refilled to, less that of all racks. */
#pragma once

#include "game/model/equity.h"
#include "tiles/sets/tile_set.h"

/* With twenty tiles on quadruple squares, a move's score still fits in 64 bits. */
enum { MAX_RACK_SIZE = 20 };

/* A kind of tile is 0 for a blank, and else its place in the set from 1, as in KLV2. */
typedef uint8_t tile_kind;
enum { MAX_TILE_KINDS = TILE_SET_MAX_TILES + 1 };

static inline unsigned kind_copies(const tile_set *set, size_t kind) {
    return kind == 0 ? set->blanks : set->tiles[kind - 1].count;
}

/* Over some tiles. They are whole, so the order in which tiles are added changes nothing. */
typedef struct {
    int64_t singles;
    int64_t pairs;
    int64_t pairs_with_bag; /* of each with every other tile of the set */
} weight_sums;

/* What each sum counts for in a leave of one size. */
typedef struct {
    double base;
    double singles;
    double pairs;
    double pairs_with_bag;
} sum_factors;

/* Zeroed, it is empty. */
typedef struct {
    size_t kinds;
    /* In thousandths of a point: a row for the single tiles, and then a symmetric row of pairs for each kind.
     */
    int32_t *weights;
    int64_t pairs_with_bag[MAX_TILE_KINDS];
    sum_factors factors[MAX_RACK_SIZE + 1]; /* zeros for no tiles, and from a full rack on */
} leave_model;

static inline size_t leave_model_weight_count(const leave_model *self) {
    return (self->kinds + 1) * self->kinds;
}

static inline int32_t *leave_model_pairs(const leave_model *self, size_t kind) {
    return self->weights + (kind + 1) * self->kinds;
}

/* Every weight and value starts as 0. */
bool leave_model_init(leave_model *self, const tile_set *set, tilesift_error *error);
/* Call after changing the weights. */
void leave_model_update(leave_model *self, const tile_set *set, size_t rack_size);
void leave_model_free(leave_model *self);

static inline leave_value leave_model_value(const leave_model *self, weight_sums sums, size_t size) {
    const sum_factors *by = &self->factors[size];
    return leave_value_round(by->base + by->singles * (double)sums.singles + by->pairs * (double)sums.pairs +
                             by->pairs_with_bag * (double)sums.pairs_with_bag);
}

/* The sums once kinds[size] has joined the tiles before it. */
static inline weight_sums leave_model_add(const leave_model *self, weight_sums sums, const tile_kind *kinds,
                                          size_t size) {
    const int32_t *pairs = leave_model_pairs(self, kinds[size]);
    for (size_t i = 0; i < size; i++)
        sums.pairs += pairs[kinds[i]];
    sums.singles += self->weights[kinds[size]];
    sums.pairs_with_bag += self->pairs_with_bag[kinds[size]];
    return sums;
}

leave_value leave_model_find(const leave_model *self, const tile_kind *kinds, size_t size);
/* Fills values[mask] for each subset of the tiles. */
void leave_model_find_subsets(const leave_model *self, const tile_kind *kinds, size_t size,
                              leave_value *values);
