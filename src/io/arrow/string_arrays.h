/* A caller's Arrow arrays of strings, which are taken a slice at a time. */
#pragma once

#include "core/base/buffer.h"
#include "tilesift/arrow.h"

/* It never changes, so threads may share it. Its last user releases the arrays. */
typedef struct string_arrays string_arrays;

bool string_format_is_known(const char *format);

/* Moves the arrays, even if it fails. */
bool string_arrays_new(const char *format, struct ArrowArray *arrays, size_t count, string_arrays **made,
                       tilesift_error *error);
string_arrays *string_arrays_share(string_arrays *self);
/* Accepts NULL. */
void string_arrays_release(string_arrays *self);

/* Some items of one array. Zeroed, it is the empty range before the first. */
typedef struct {
    size_t array;
    size_t first;
    size_t count;
    uint64_t items_before; /* in all the arrays */
} string_range;

uint64_t string_arrays_count(const string_arrays *self);
/* Moves `range` on to the next items, of which there are none at the end. */
void string_arrays_advance(const string_arrays *self, size_t max_count, string_range *range);

/* A range as Arrow's plain string array, with no offset. Zeroed, it is empty. */
typedef struct {
    string_arrays *arrays; /* shared, as it may point into them */
    size_t count;
    const int32_t *offsets;
    const char *bytes;
    text readable; /* all of the array's bytes */
    size_t null_count;
    buffer validity; /* if there are nulls */
    buffer own_offsets;
    buffer own_bytes;
} string_slice;

/* `self` is empty, and the range is not. */
bool string_slice_take(string_slice *self, string_arrays *arrays, string_range range, tilesift_error *error);
void string_slice_free(string_slice *self);

static inline bool string_slice_is_null(const string_slice *self, size_t item) {
    return self->null_count > 0 && !((uint8_t)self->validity.data[item / 8] >> item % 8 & 1);
}
