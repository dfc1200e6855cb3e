/* A move's score plus the value of the tiles that it keeps, in exact arithmetic. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/number.h"

enum { PER_POINT = 1000, MAX_LEAVE_POINTS = 30000 };

/* In thousandths of a point. */
typedef int32_t leave_value;

/* The nearest that is in range. */
static inline leave_value leave_value_round(double thousandths) {
    static const double limit = (double)MAX_LEAVE_POINTS * PER_POINT;
    double within = MIN(MAX(thousandths, -limit), limit);
    return (leave_value)(within + __builtin_copysign(0.5, within));
}

/* In two parts, since a score alone may need all 64 bits. */
typedef struct {
    int64_t points; /* rounded down */
    int32_t thousandths;
} equity;

static inline equity equity_of(int64_t score, leave_value value) {
    int32_t thousandths = (value % PER_POINT + PER_POINT) % PER_POINT;
    return (equity){score + (value - thousandths) / PER_POINT, thousandths};
}

/* With three decimals. */
static inline void equity_append(buffer *out, equity self) {
    bool borrows = self.points < 0 && self.thousandths > 0;
    buffer_append_string(out, self.points < 0 ? "-" : "");
    buffer_append_number(out, (self.points < 0 ? -(uint64_t)self.points : (uint64_t)self.points) - borrows);
    buffer_printf(out, ".%03d", borrows ? PER_POINT - self.thousandths : self.thousandths);
}
