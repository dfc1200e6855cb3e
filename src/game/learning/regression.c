/* Ridge regression by conjugate gradients. It never forms the normal equations, which for 250 kinds of tile
 * would have a billion terms. One thread does every sum in a fixed order, so all machines agree. */
#include "game/learning/regression.h"

#include <stdlib.h>

enum { SINGLE_PENALTY = 3, PAIR_PENALTY = 100, MAX_ROUNDS = 60 };

/* Vectors are laid out as the model's weights, but a pair is only in the row of its lower kind. */
typedef struct {
    const rack_sample *samples;
    size_t count;
    size_t rack_size;
    size_t kinds;
    size_t length;
    double *weights;
    double *residual;
    double *direction;
    double *product;
    double *diagonal;
} regression;

static double predict(const regression *self, const double *weights, const tile_kind *kinds) {
    double sum = 0;
    for (size_t i = 0; i < self->rack_size; i++) {
        const double *pairs = weights + (kinds[i] + (size_t)1) * self->kinds;
        double own = weights[kinds[i]];
        for (size_t j = i + 1; j < self->rack_size; j++)
            own += pairs[kinds[j]];
        sum += own;
    }
    return sum;
}

static void spread(const regression *self, double amount, const tile_kind *kinds, double *sums) {
    for (size_t i = 0; i < self->rack_size; i++) {
        double *pairs = sums + (kinds[i] + (size_t)1) * self->kinds;
        sums[kinds[i]] += amount;
        for (size_t j = i + 1; j < self->rack_size; j++)
            pairs[kinds[j]] += amount;
    }
}

static double penalty_of(const regression *self, size_t index) {
    return index < self->kinds ? SINGLE_PENALTY : PAIR_PENALTY;
}

/* Sets `product` to the normal equations' matrix times `direction`, and returns the dot product of the two.
 */
static double multiply(const regression *self) {
    for (size_t i = 0; i < self->length; i++)
        self->product[i] = penalty_of(self, i) * self->direction[i];
    for (const rack_sample *each = self->samples; each < self->samples + self->count; each++)
        spread(self, predict(self, self->direction, each->kinds), each->kinds, self->product);
    double dot = 0;
    for (size_t i = 0; i < self->length; i++)
        dot += self->direction[i] * self->product[i];
    return dot;
}

static void start(const regression *self) {
    double total = 0;
    for (size_t i = 0; i < self->count; i++)
        total += self->samples[i].worth;
    for (size_t i = 0; i < self->length; i++)
        self->diagonal[i] = penalty_of(self, i);
    for (const rack_sample *each = self->samples; each < self->samples + self->count; each++) {
        spread(self, each->worth - total / (double)self->count, each->kinds, self->residual);
        spread(self, 1, each->kinds, self->diagonal);
    }
}

static bool solve(const regression *self, const monitor *watcher, tilesift_error *error) {
    static const double tolerance = 1e-8;
    double first_norm = 0;
    double last_norm = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        double norm = 0;
        for (size_t i = 0; i < self->length; i++)
            norm += self->residual[i] * self->residual[i] / self->diagonal[i];
        first_norm = round == 0 ? norm : first_norm;
        if (norm <= tolerance * first_norm)
            break;
        double carried = round == 0 ? 0 : norm / last_norm;
        for (size_t i = 0; i < self->length; i++)
            self->direction[i] = self->residual[i] / self->diagonal[i] + carried * self->direction[i];
        double step = norm / multiply(self);
        for (size_t i = 0; i < self->length; i++) {
            self->weights[i] += step * self->direction[i];
            self->residual[i] -= step * self->product[i];
        }
        last_norm = norm;
        if (!monitor_check(watcher, error))
            return false;
    }
    return true;
}

static void store(const regression *self, leave_model *model) {
    for (size_t low = 0; low < self->kinds; low++) {
        model->weights[low] = leave_value_round(self->weights[low] * PER_POINT);
        for (size_t high = low; high < self->kinds; high++)
            leave_model_pairs(model, low)[high] = leave_model_pairs(model, high)[low] =
                leave_value_round(self->weights[(low + 1) * self->kinds + high] * PER_POINT);
    }
}

bool regression_fit(leave_model *model, const rack_sample *samples, size_t count, size_t rack_size,
                    const monitor *watcher, tilesift_error *error) {
    enum { VECTORS = 5 };
    if (count == 0)
        return true;
    size_t length = leave_model_weight_count(model);
    double *vectors = calloc(VECTORS * length, sizeof *vectors);
    if (vectors == NULL)
        return error_memory(error);
    regression self = {samples,
                       count,
                       rack_size,
                       model->kinds,
                       length,
                       vectors,
                       vectors + length,
                       vectors + 2 * length,
                       vectors + 3 * length,
                       vectors + 4 * length};
    start(&self);
    bool solved = solve(&self, watcher, error);
    store(&self, model);
    free(vectors);
    return solved;
}
