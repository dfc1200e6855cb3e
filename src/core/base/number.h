/* Printing and parsing numbers, and ranges of whole ones. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

enum { NUMBER_MAX_DIGITS = 20 };

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct {
    uint64_t low;
    uint64_t high;
} range;

#define RANGE_ALL ((range){0, UINT64_MAX})

static inline bool range_holds(range self, uint64_t number) {
    return (number >= self.low) & (number <= self.high);
}

/* Writes the digits, with no NUL, and returns how many there are. */
static inline size_t number_print(uint64_t number, char *out) {
    if (number < 1000) { /* with no branch on the number of digits */
        size_t tens = number > 99;
        size_t ones = tens + (number > 9);
        out[0] = (char)('0' + number / 100);
        out[tens] = (char)('0' + number / 10 % 10);
        out[ones] = (char)('0' + number % 10);
        return ones + 1;
    }
    size_t size = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        size++;
    for (size_t i = size; i-- > 0; number /= 10)
        out[i] = (char)('0' + number % 10);
    return size;
}

/* Takes the digits, which may be none, off the front of *rest. */
text number_take_digits(text *rest);

/* Accepts digits alone, with a value of at most `highest`. */
bool number_parse(text digits, uint64_t highest, uint64_t *number);
/* Accepts what strtod does, with nothing after it. The point is a full stop, whatever the locale. */
bool decimal_parse(const char *written, double *number);
/* Accepts up to eight hexadecimal digits alone. */
bool hexadecimal_parse(text digits, uint32_t *number);
/* Accepts "N", "A-B" and "A-". NULL is RANGE_ALL. `option` names the value in an error. */
bool range_parse(const char *written, const char *option, range *result, tilesift_error *error);
/* Accepts a number of bytes, or one with K, M, G or T after it, in powers of 1024. */
bool size_parse(text written, uint64_t *bytes);
bool number_check(int number, int lowest, int highest, const char *option, tilesift_error *error);
