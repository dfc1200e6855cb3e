/* A number as a cell of a table writes it, such as 12, -1.5, .5, +3 or 1e-05. It is held exactly, whatever
 * its size. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/byte_order.h"

/* What commas mean. A full stop is a decimal mark wherever it is not taken to set off thousands. */
typedef enum {
    MARK_UNKNOWN,    /* no number has a comma */
    MARK_LONE_COMMA, /* 0,5 */
    MARK_COMMA,      /* 0,5 and 1.200,5 */
    MARK_POINT,      /* 1,200.5 */
    MARK_SPARE_COMMA /* as MARK_COMMA, but only for what is no number without it; so 1.200 is 1.2 */
} decimal_mark;

/* Its value is 0.DIGITS times ten to the `magnitude`. */
typedef struct {
    text digits; /* from the first that is not 0 to the last, with any marks among them; none for zero */
    int32_t magnitude;
    bool negative;         /* never for zero */
    bool looks_whole;      /* it has no decimal mark or exponent */
    bool has_leading_zero; /* as 007 has */
    bool is_json;          /* as it stands */
} numeral;

/* It borrows the text. */
bool numeral_parse(text written, decimal_mark mark, numeral *number);
/* Whether it is digits with commas, which only a decimal mark would make sense of. */
bool numeral_has_commas(text written);
/* Whether it is like 1.200, which MARK_COMMA makes another number. */
bool numeral_may_be_grouped(text written);
/* Whether it is a number under any mark. */
bool is_numeral(text written);

/* As strcmp. */
int numeral_compare(const numeral *left, const numeral *right);
/* The whole part, without its sign. Returns false if it is over 2^63 - 1. */
bool numeral_whole_part(const numeral *self, uint64_t *whole);
bool numeral_has_fraction(const numeral *self);
/* Returns false if it has a fraction, or lies beyond 2^63 - 1 on either side. */
bool numeral_to_integer(const numeral *self, int64_t *integer);
/* The nearest. Returns false if it is too large. */
bool numeral_to_double(const numeral *self, double *real);
void numeral_append_json(const numeral *self, buffer *out);

/* The room that a key needs beside the digits. */
enum { NUMERAL_KEY_OVERHEAD = 8 };
/* Writes bytes that compare as the numbers do without their signs, and of which no series is the start of
 * another. Returns their end. */
uint8_t *numeral_write_key(const numeral *self, uint8_t *to);

/* Most numbers in tables are one to eight digits alone. This reads those as one word, with no branch on how
 * many there are. Eight bytes must be readable. */
static inline bool short_digits_parse(text digits, uint64_t *number) {
    if (digits.size - 1 >= sizeof(uint64_t))
        return false;
    uint64_t word = (big_endian_word(digits.data) ^ EACH_BYTE('0')) >> (64 - 8 * digits.size);
    uint64_t pairs = (word >> 8 & 0x00FF00FF00FF00FF) * 10 + (word & 0x00FF00FF00FF00FF);
    uint64_t fours = (pairs >> 16 & 0x0000FFFF0000FFFF) * 100 + (pairs & 0x0000FFFF0000FFFF);
    *number = (fours >> 32) * 10000 + (fours & UINT32_MAX);
    return ((word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80)) == 0;
}

/* Whether it is such digits, with no leading zero. */
static inline bool is_short_integer(text digits) {
    return short_digits_parse(digits, &(uint64_t){0}) & ((digits.data[0] != '0') | (digits.size == 1));
}
