/* Where a player's darts land: the chance of each segment, from each aim of a 1 mm grid. */
#pragma once

#include "core/base/monitor.h"
#include "darts/skill/geometry.h"

/* Outcome 0 is off the board. */
enum {
    OUTCOMES = 63,
    MAX_AIM_OFFSET = 300,
    AIM_BLOCK = 16,
    ROW_CAPACITY = (2 * MAX_AIM_OFFSET / AIM_BLOCK + 2) * AIM_BLOCK
};

segment outcome_segment(size_t outcome);
size_t outcome_of(segment dart);

/* Zeroed, it can be freed. */
typedef struct {
    double sigma;
    int reach;        /* aims run from -reach to reach on each axis */
    int spread;       /* a dart lands no further than this from its aim, on either axis */
    buffer samples;   /* points of the board, by rising y */
    buffer densities; /* for each, its density by the aim's x */
} landing_model;

bool landing_model_init(landing_model *self, double sigma, tilesift_error *error);
void landing_model_free(landing_model *self);

/* The aims that have one y. Place i is x = i - reach. */
typedef struct {
    int y;
    size_t count;
    float chances[OUTCOMES][ROW_CAPACITY];
} aim_row;

void landing_model_fill_row(const landing_model *self, int y, aim_row *row);

/* Visits every row, on any threads and in any order. */
typedef void (*aim_row_visitor)(void *context, const aim_row *row);
bool landing_model_each_row(const landing_model *self, aim_row_visitor visit, void *context, monitor *watcher,
                            tilesift_error *error);
