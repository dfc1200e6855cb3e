/* Counts are shared out as seats are by Sainte-Laguë's method, after one for each tile. Unlike largest
 * remainders, that needs no repair to keep the minimum, and a larger bag never has fewer of a tile. Points
 * follow the logarithm of rarity. */
#include "engine/draft/figures.h"

#include <math.h>

#define POINTS_PER_HALVING 2.5
/* The allowance leaves all the common tiles at 1 point. */
enum { ALLOWANCE = 2, MOST_POINTS = 10 };

bool figures_check_room(const tile_set *set, size_t size, tilesift_error *error) {
    return set->size + set->blanks <= size ||
           error_argument(
               error,
               "a bag of %zu has no room for %zu letter%s and %u blank%s; give --size %zu or more, "
               "or fewer tiles with --alphabet",
               size, set->size, set->size == 1 ? "" : "s", set->blanks, set->blanks == 1 ? "" : "s",
               set->size + set->blanks);
}

/* The first of those with the best claim. */
static tile *most_deserving(tile_set *set, const double *uses) {
    size_t best = 0;
    for (size_t id = 1; id < set->size; id++)
        if (uses[id] * (2 * set->tiles[best].count + 1) > uses[best] * (2 * set->tiles[id].count + 1))
            best = id;
    return &set->tiles[best];
}

static uint16_t points_for(double use, double highest_use) {
    double points = use > 0 ? round(POINTS_PER_HALVING * log2(highest_use / use)) - ALLOWANCE : MOST_POINTS;
    return (uint16_t)fmin(fmax(points, 1), MOST_POINTS);
}

bool figures_choose(tile_set *set, const double *uses, size_t size, tilesift_error *error) {
    if (!figures_check_room(set, size, error))
        return false;
    double highest_use = 0;
    for (size_t id = 0; id < set->size; id++)
        highest_use = fmax(highest_use, uses[id]);
    for (size_t id = 0; id < set->size; id++) {
        set->tiles[id].count = 1;
        set->tiles[id].points = points_for(uses[id], highest_use);
    }
    for (size_t filled = set->size + set->blanks; filled < size; filled++) {
        tile *next = most_deserving(set, uses);
        if (next->count++ == TILE_MAX_FIGURE)
            return error_argument(
                error, "a set has at most %d of a tile, and %s needs more; give --size %zu or less",
                TILE_MAX_FIGURE, next->name, filled);
    }
    return true;
}
