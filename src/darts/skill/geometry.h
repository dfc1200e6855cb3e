/* The standard board in millimetres, with x to the right of its centre and y above it. */
#pragma once

#include "darts/board/board.h"

enum { WEDGES = 20, BANDS = 6, BOARD_RADIUS = 170, MIN_SIGMA = 1, MAX_SIGMA = 200 };

/* A ring of the board, from the last one's edge to its own. */
typedef struct {
    double edge;
    uint8_t ring;
    bool is_bull;
} band;

extern const band board_bands[BANDS];
/* Clockwise from the top. */
extern const uint8_t wedge_numbers[WEDGES];

static inline segment segment_in(size_t band_index, size_t wedge) {
    return (segment){board_bands[band_index].ring,
                     board_bands[band_index].is_bull ? BULL : wedge_numbers[wedge]};
}

/* Its ring is RING_NONE off the board. */
segment segment_at(int x, int y);

bool sigma_check(double sigma, tilesift_error *error);
