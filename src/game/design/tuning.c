/* A point more makes a tile better to hold by a steady amount. Each round learns the tiles' values, and then
 * takes the whole steps that should bring them nearest to 0. */
#include "game/design/tuning.h"

#include <math.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "game/learning/model_cache.h"

enum { ROUNDS = 5 };

/* A tile's points count in about two words, or on a premium square. This errs high, so that a round seldom
 * goes too far. */
static const double value_of_a_point = 2.2;

typedef struct {
    tile_set *set;
    int64_t lowest_sum;
    int64_t highest_sum;
    int64_t sum;
    double tile_count;
    double values[MAX_TILE_KINDS]; /* as they should be with the present points */
} tuner;

static int64_t distance_from_range(const tuner *self, int64_t sum) {
    return MAX(self->lowest_sum - sum, 0) + MAX(sum - self->highest_sum, 0);
}

static void change_points(tuner *self, size_t id, int change) {
    tile *changed = &self->set->tiles[id];
    changed->points = (uint16_t)(changed->points + change);
    self->sum += (int64_t)change * changed->count;
    /* A value is against an average tile, which changes too. */
    for (size_t kind = 1; kind <= self->set->size; kind++)
        self->values[kind] +=
            value_of_a_point * change * ((kind == id + 1) - changed->count / self->tile_count);
}

/* A point more for one tile and a point less for another. Either may be none, which is the set's size. */
typedef struct {
    size_t raised;
    size_t lowered;
    int64_t distance; /* of the sum of points from its range, afterwards */
    double change;    /* in the sum of squares, over the value of a point */
} tuning_step;

static tuning_step weigh_step(const tuner *self, size_t raised, size_t lowered, double sum_of_values) {
    const tile_set *set = self->set;
    double more = raised < set->size ? set->tiles[raised].count : 0;
    double fewer = lowered < set->size ? set->tiles[lowered].count : 0;
    double moved = (more > 0 ? more * self->values[raised + 1] : 0) -
                   (fewer > 0 ? fewer * self->values[lowered + 1] : 0);
    double shift = (more - fewer) / self->tile_count;
    return (tuning_step){raised, lowered, distance_from_range(self, self->sum + (int64_t)(more - fewer)),
                         2 * (moved - shift * sum_of_values) +
                             value_of_a_point * (more + fewer - shift * (more - fewer))};
}

static bool can_change(const tile_set *set, size_t id, unsigned limit) {
    return id == set->size || (set->tiles[id].count > 0 && set->tiles[id].points != limit);
}

/* Returns false if no step helps. */
static bool take_best_step(tuner *self) {
    const double least_gain = 1e-6;
    const tile_set *set = self->set;
    double sum_of_values = 0;
    for (size_t id = 0; id < set->size; id++)
        sum_of_values += set->tiles[id].count * self->values[id + 1];
    tuning_step best = {set->size, set->size, distance_from_range(self, self->sum), -least_gain};
    for (size_t raised = 0; raised <= set->size; raised++) {
        for (size_t lowered = 0; can_change(set, raised, MAX_TUNED_POINTS) && lowered <= set->size;
             lowered++) {
            tuning_step step = weigh_step(self, raised, lowered, sum_of_values);
            if (raised != lowered && can_change(set, lowered, MIN_TUNED_POINTS) &&
                (step.distance != best.distance ? step.distance < best.distance : step.change < best.change))
                best = step;
        }
    }
    if (best.raised < set->size)
        change_points(self, best.raised, 1);
    if (best.lowered < set->size)
        change_points(self, best.lowered, -1);
    return best.raised != best.lowered;
}

/* Returns whether any points have changed. */
static bool adjust(tuner *self) {
    bool has_changed = false;
    for (size_t id = 0; id < self->set->size; id++) {
        int points = self->set->tiles[id].points;
        int change = self->set->tiles[id].count > 0
                         ? MIN(MAX(points, MIN_TUNED_POINTS), MAX_TUNED_POINTS) - points
                         : 0;
        has_changed |= change != 0;
        change_points(self, id, change);
    }
    while (take_best_step(self))
        has_changed = true;
    return has_changed;
}

/* Only what others will ask for again is worth a place in the cache. */
static bool learn_values(tuner *self, game_rules *rules, const learning_plan *own, const monitor *watcher,
                         double *imbalance, tilesift_error *error) {
    leave_model model = {0};
    if (!(own != NULL ? learn_leaves(rules, *own, watcher, &model, error)
                      : learn_leaves_or_recall(rules, STANDARD_LEARNING, watcher, &model, error)))
        return false;
    find_tile_values(&model, self->values);
    leave_model_free(&model);
    *imbalance = root_mean_square(self->set, self->values);
    /* Values that stay 0 would pass for perfect balance. */
    return *imbalance > 0 || error_argument(error, "--tune can learn no values to go by; " LEARNING_ADVICE);
}

static void copy_points(const tile_set *set, uint16_t points[TILE_SET_MAX_TILES]) {
    for (size_t id = 0; id < set->size; id++)
        points[id] = set->tiles[id].points;
}

static void restore_points(tile_set *set, const uint16_t points[TILE_SET_MAX_TILES]) {
    for (size_t id = 0; id < set->size; id++)
        set->tiles[id].points = points[id];
}

bool tune_points(game_rules *rules, learning_plan plan, const monitor *watcher, imbalances *found,
                 tilesift_error *error) {
    tuner self = {.set = &rules->alphabet.set};
    bool is_in_range = true;
    for (const tile *each = self.set->tiles; each < self.set->tiles + self.set->size; each++) {
        self.sum += (int64_t)each->count * each->points;
        self.tile_count += each->count;
        is_in_range &=
            each->count == 0 || (each->points >= MIN_TUNED_POINTS && each->points <= MAX_TUNED_POINTS);
    }
    self.lowest_sum = self.sum - self.sum / 10;
    self.highest_sum = self.sum + self.sum / 10;
    uint16_t original[TILE_SET_MAX_TILES] = {0};
    uint16_t best[TILE_SET_MAX_TILES] = {0};
    copy_points(self.set, original);
    copy_points(self.set, best);
    if (self.tile_count == 0 || (double)self.highest_sum < self.tile_count ||
        (double)self.lowest_sum > MAX_TUNED_POINTS * self.tile_count)
        return error_argument(error,
                              "--tune keeps the sum of points within a tenth, and each tile from %d to %d, "
                              "which this set does not allow; change its points first",
                              MIN_TUNED_POINTS, MAX_TUNED_POINTS);
    if (!learn_values(&self, rules, NULL, watcher, &found->before, error))
        return false;
    double lowest = INFINITY;
    for (size_t round = 0; round < ROUNDS && adjust(&self); round++) {
        double imbalance = 0;
        plan.seed = hash_mix(plan.seed + 1);
        if (distance_from_range(&self, self.sum) > 0)
            return error_argument(error,
                                  "--tune finds no whole points from %d to %d that keep this set's sum "
                                  "within a tenth; change its points first",
                                  MIN_TUNED_POINTS, MAX_TUNED_POINTS);
        if (!learn_values(&self, rules, &plan, watcher, &imbalance, error))
            return false;
        if (imbalance < lowest)
            copy_points(self.set, best);
        lowest = fmin(lowest, imbalance);
    }
    /* The best of several rounds was partly lucky, so it is measured afresh. */
    restore_points(self.set, best);
    if (!learn_values(&self, rules, NULL, watcher, &found->after, error))
        return false;
    if (found->after >= found->before && is_in_range) {
        restore_points(self.set, original);
        found->after = found->before;
    }
    return found->after == found->before || watcher->options.notice == NULL ||
           find_learning_margins(rules, self.values, watcher, &found->margins, error);
}
