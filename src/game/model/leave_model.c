#include "game/model/leave_model.h"

#include <stdlib.h>

bool leave_model_init(leave_model *self, const tile_set *set, tilesift_error *error) {
    *self = (leave_model){.kinds = set->size + 1};
    self->weights = calloc(leave_model_weight_count(self), sizeof *self->weights);
    return self->weights != NULL || error_memory(error);
}

void leave_model_free(leave_model *self) {
    free(self->weights);
    *self = (leave_model){0};
}

/* A tile outside the leave is drawn with the chance `one`, and two of them with the chance `two`. The sums
 * over those tiles are the whole bag's, less what involves the leave. */
static sum_factors factors_for(double drawn, double unseen, double bag_singles, double bag_pairs) {
    double one = drawn < unseen ? drawn / unseen : 1;
    double two = drawn < unseen ? one * (drawn - 1) / (unseen - 1) : 1;
    return (sum_factors){one * bag_singles + two * bag_pairs, 1 - one, 1 - 2 * one + two, one - two};
}

void leave_model_update(leave_model *self, const tile_set *set, size_t rack_size) {
    double singles = 0;
    double pairs = 0;
    for (size_t kind = 0; kind < self->kinds; kind++) {
        const int32_t *row = leave_model_pairs(self, kind);
        int64_t with_bag = -(int64_t)row[kind];
        for (size_t other = 0; other < self->kinds; other++)
            with_bag += (int64_t)kind_copies(set, other) * row[other];
        self->pairs_with_bag[kind] = with_bag;
        singles += (double)kind_copies(set, kind) * self->weights[kind];
        pairs += (double)kind_copies(set, kind) * (double)with_bag / 2;
    }
    double total = (double)tile_set_total(set);
    double any_rack = factors_for((double)rack_size, total, singles, pairs).base;
    for (size_t size = 1; size < rack_size; size++) {
        self->factors[size] = factors_for((double)(rack_size - size), total - (double)size, singles, pairs);
        self->factors[size].base -= any_rack;
    }
}

leave_value leave_model_find(const leave_model *self, const tile_kind *kinds, size_t size) {
    weight_sums sums = {0};
    for (size_t i = 0; i < size; i++)
        sums = leave_model_add(self, sums, kinds, i);
    return leave_model_value(self, sums, size);
}

typedef struct {
    const leave_model *model;
    const tile_kind *kinds;
    size_t size;
    leave_value *values;
    tile_kind chosen[MAX_RACK_SIZE];
} subset_walk;

static void add_each(subset_walk *self, const weight_sums *smaller, size_t count, size_t first, size_t mask) {
    for (size_t i = first; i < self->size; i++) {
        self->chosen[count] = self->kinds[i];
        weight_sums sums = leave_model_add(self->model, *smaller, self->chosen, count);
        self->values[mask | (size_t)1 << i] = leave_model_value(self->model, sums, count + 1);
        if (i + 1 < self->size)
            add_each(self, &sums, count + 1, i + 1, mask | (size_t)1 << i);
    }
}

void leave_model_find_subsets(const leave_model *self, const tile_kind *kinds, size_t size,
                              leave_value *values) {
    values[0] = 0;
    add_each(&(subset_walk){self, kinds, size, values, {0}}, &(weight_sums){0}, 0, 0, 0);
}
