/* The parts of a board in SVG, each of which is drawn over those before it. */
#pragma once

#include "game/model/pieces.h"

enum { CELL = 40, MARGIN = 32 };

#define TILE_FILL "#f3dfae"
#define FRESH_FILL "#ffd966"
#define PICTURE_STYLE                                                                                        \
    "text{font-family:system-ui,sans-serif;text-anchor:middle;fill:#23201a}"                                 \
    ".edge{font-size:13px;fill:#6b6455}.gain{font-size:12px;font-weight:600;fill:#fff}"                      \
    ".face{font-weight:700}.blank{fill:#b3261e;font-weight:400}.points{font-size:9px;text-anchor:end}"

/* The squares, and the names of the rows and columns. */
void picture_put_board(buffer *out, const board_layout *layout);
void picture_put_position(buffer *out, const game_rules *rules, const position *board);
/* A placement's new tiles. */
void picture_put_move(buffer *out, const tile_set *set, const move *shown, const char *fill);
void picture_put_tile(buffer *out, const tile_set *set, piece shown, size_t x, size_t y, const char *fill);
