/* The shape of a board: its squares, their premiums, and where the first word goes. */
#pragma once

#include "core/base/buffer.h"

/* Squares lie in one array with a border that has none, so that a step never needs a bounds check. */
enum {
    MAX_BOARD_SIDE = 64,
    STEP_ACROSS = 1,
    STEP_DOWN = MAX_BOARD_SIDE + 2,
    SQUARE_COUNT = STEP_DOWN * STEP_DOWN
};

typedef size_t square;

typedef struct {
    uint8_t letter; /* both are 0 where there is no square */
    uint8_t word;
    bool is_start;
} premium;

/* Plain data, which may be copied. */
typedef struct {
    size_t width;
    size_t height;
    premium squares[SQUARE_COUNT];
} board_layout;

static inline square square_at(size_t row, size_t column) {
    return (row + 1) * STEP_DOWN + column + 1;
}

static inline size_t square_row(square self) {
    return self / STEP_DOWN - 1;
}

static inline size_t square_column(square self) {
    return self % STEP_DOWN - 1;
}

static inline size_t step_crossing(size_t step) {
    return STEP_ACROSS + STEP_DOWN - step;
}

static inline bool board_has(const board_layout *self, square at) {
    return self->squares[at].letter > 0;
}

/* Reads "8D" as a step across or "D8" as one down, in any case. A square beyond the largest board is 0, which
 * no board has. */
bool square_parse(text name, square *at, size_t *step);
void square_append(buffer *out, square at, size_t step);
void column_append_name(buffer *out, size_t column);
/* The premium's letter in a board file. */
char premium_symbol(premium self);

/* `name` is a built-in board or a path. NULL is the standard board. */
bool board_load(board_layout *self, const char *name, tilesift_error *error);
bool board_parse(board_layout *self, text content, const char *file, tilesift_error *error);
/* Appends a file that parses to the same board. */
void board_write(const board_layout *self, buffer *out);
