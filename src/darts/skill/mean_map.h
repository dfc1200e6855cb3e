/* The mean score of a dart from each aim. */
#pragma once

#include "darts/skill/landing.h"
#include "tilesift/darts.h"

typedef struct {
    double sigma;
    int reach;
    tilesift_darts_aim best;
    float means[2 * MAX_AIM_OFFSET + 1][2 * MAX_AIM_OFFSET + 1]; /* by y and then x, each plus `reach` */
} mean_map;

/* A heat map over the board. */
void mean_map_write_svg(const mean_map *self, buffer *out);
