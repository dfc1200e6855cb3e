/* A dartboard as a set of segments, and the names of darts. */
#pragma once

#include "core/base/buffer.h"

enum {
    RING_NONE /* off the board */,
    RING_SINGLE,
    RING_DOUBLE,
    RING_TREBLE,
    RING_QUADRUPLE,
    MAX_SEGMENT_NUMBER = 100,
    BULL = 25
};
enum { MAX_SEGMENTS = RING_QUADRUPLE * MAX_SEGMENT_NUMBER, MAX_SEGMENT_NAME_SIZE = 4 };

/* What may stand between darts in a route. */
#define DART_SEPARATORS " \t,;|\"+->/:"
#define NOT_A_DART "'%.*s' is not a dart; write one such as T20, D16, S5, 25 or BULL"

typedef struct {
    uint8_t ring;
    uint8_t number;
} segment;

typedef struct {
    size_t size;
    segment segments[MAX_SEGMENTS];
} dartboard;

static inline unsigned segment_value(segment self) {
    return (unsigned)self.ring * self.number;
}

static inline bool segment_equals(segment left, segment right) {
    return left.ring == right.ring && left.number == right.number;
}

/* Reads T20, 20, 25, BULL, DB and the like, in any case. */
bool segment_parse(text name, segment *parsed);
static inline bool is_off_the_board(text name) {
    return text_is_among(name, "0|miss");
}

/* Returns the size of the name, which gets no NUL. */
size_t segment_print(segment self, char *out);
void segment_append(buffer *out, segment self);

extern const char *const dartboard_names[];

/* `name` is a built-in board or a path. NULL is the standard board. */
bool dartboard_load(dartboard *self, const char *name, tilesift_error *error);
bool dartboard_parse(dartboard *self, text content, const char *file, tilesift_error *error);
bool dartboard_has(const dartboard *self, segment wanted);
/* Reads a dart that must be on the board. */
bool dartboard_find(const dartboard *self, text name, segment *found, tilesift_error *error);
