/* Ridge regression by conjugate gradients. It never forms the normal equations, which for 250 kinds of tile
 * would have a billion terms. One thread does every sum in a fixed order, so all machines agree.
 *
 * A few games say little about any one pair. So pairs of one sort, such as two vowels, also share a weight,
 * and the penalty draws each pair towards that. */
#include "game/learning/regression.h"

#include <stdlib.h>

enum { SINGLE_PENALTY = 10, PAIR_PENALTY = 150, SHARED_PENALTY = 10, MAX_ROUNDS = 60 };

typedef enum {
    TWO_CONSONANTS,
    TWO_VOWELS,
    SAME_CONSONANT,
    SAME_VOWEL,
    WITH_BLANK,
    MIXED,
    SORTS_OF_PAIR
} pair_sort;

/* Vectors are laid out as the model's weights, but a pair is only in the row of its lower kind. The shared
 * weights follow. */
typedef struct {
    const rack_sample *samples;
    size_t count;
    size_t rack_size;
    const bool *is_vowel;
    size_t kinds;
    size_t shared; /* where those start */
    size_t length;
    double *weights;
    double *residual;
    double *direction;
    double *product;
    double *diagonal;
    double *scratch;
} regression;

static pair_sort sort_of(const regression *self, size_t low, size_t high) {
    if (low == 0)
        return WITH_BLANK;
    if (low == high)
        return self->is_vowel[low] ? SAME_VOWEL : SAME_CONSONANT;
    return self->is_vowel[low] != self->is_vowel[high] ? MIXED
           : self->is_vowel[low]                       ? TWO_VOWELS
                                                       : TWO_CONSONANTS;
}

/* Returns the weights with the shared ones added to their pairs, in `scratch`. */
static const double *hand_out_shared(const regression *self, const double *weights) {
    memcpy(self->scratch, weights, self->shared * sizeof *weights);
    for (size_t low = 0; low < self->kinds; low++)
        for (size_t high = low; high < self->kinds; high++)
            self->scratch[(low + 1) * self->kinds + high] += weights[self->shared + sort_of(self, low, high)];
    return self->scratch;
}

static void collect_shared(const regression *self, double *sums) {
    for (size_t low = 0; low < self->kinds; low++)
        for (size_t high = low; high < self->kinds; high++)
            sums[self->shared + sort_of(self, low, high)] += sums[(low + 1) * self->kinds + high];
}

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
    return index < self->kinds ? SINGLE_PENALTY : index < self->shared ? PAIR_PENALTY : SHARED_PENALTY;
}

/* Sets `product` to the normal equations' matrix times `direction`, and returns the dot product of the two.
 */
static double multiply(const regression *self) {
    const double *direction = hand_out_shared(self, self->direction);
    memset(self->product, 0, self->length * sizeof *self->product);
    for (const rack_sample *each = self->samples; each < self->samples + self->count; each++)
        spread(self, predict(self, direction, each->kinds), each->kinds, self->product);
    collect_shared(self, self->product);
    double dot = 0;
    for (size_t i = 0; i < self->length; i++) {
        self->product[i] += penalty_of(self, i) * self->direction[i];
        dot += self->direction[i] * self->product[i];
    }
    return dot;
}

static void start(const regression *self) {
    double total = 0;
    for (size_t i = 0; i < self->count; i++)
        total += self->samples[i].worth;
    for (const rack_sample *each = self->samples; each < self->samples + self->count; each++) {
        spread(self, each->worth - total / (double)self->count, each->kinds, self->residual);
        spread(self, 1, each->kinds, self->diagonal);
    }
    collect_shared(self, self->residual);
    collect_shared(self, self->diagonal);
    for (size_t i = 0; i < self->length; i++)
        self->diagonal[i] += penalty_of(self, i);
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
    const double *weights = hand_out_shared(self, self->weights);
    for (size_t low = 0; low < self->kinds; low++) {
        model->weights[low] = leave_value_round(weights[low] * PER_POINT);
        for (size_t high = low; high < self->kinds; high++)
            leave_model_pairs(model, low)[high] = leave_model_pairs(model, high)[low] =
                leave_value_round(weights[(low + 1) * self->kinds + high] * PER_POINT);
    }
}

bool regression_fit(leave_model *model, const rack_sample *samples, size_t count, size_t rack_size,
                    const bool *is_vowel, const monitor *watcher, tilesift_error *error) {
    enum { VECTORS = 6 };
    if (count == 0)
        return true;
    size_t length = leave_model_weight_count(model) + SORTS_OF_PAIR;
    double *vectors = calloc(VECTORS * length, sizeof *vectors);
    if (vectors == NULL)
        return error_memory(error);
    regression self = {.samples = samples,
                       .count = count,
                       .rack_size = rack_size,
                       .is_vowel = is_vowel,
                       .kinds = model->kinds,
                       .shared = length - SORTS_OF_PAIR,
                       .length = length,
                       .weights = vectors,
                       .residual = vectors + length,
                       .direction = vectors + 2 * length,
                       .product = vectors + 3 * length,
                       .diagonal = vectors + 4 * length,
                       .scratch = vectors + 5 * length};
    start(&self);
    bool solved = solve(&self, watcher, error);
    store(&self, model);
    free(vectors);
    return solved;
}
