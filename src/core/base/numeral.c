#include "core/base/numeral.h"

#include <float.h>
#include <stdio.h>

#include "core/base/number.h"

enum { MAX_EXPONENT = 999999999, GROUP_SIZE = 3 };

static bool take(text *rest, char wanted) {
    bool found = rest->size > 0 && rest->data[0] == wanted;
    *rest = text_from(*rest, found);
    return found;
}

/* Takes the ",200" of 1,200 as often as it comes, and returns how many digits that was. */
static size_t take_thousands(text *rest, char separator) {
    size_t count = 0;
    for (text ahead = *rest; take(&ahead, separator) && number_take_digits(&ahead).size == GROUP_SIZE;
         *rest = ahead)
        count += GROUP_SIZE;
    return count;
}

static bool take_exponent(text *rest, int32_t *exponent) {
    bool negative = take(rest, '-');
    uint64_t size = 0;
    if (!negative)
        take(rest, '+');
    bool parsed = number_parse(number_take_digits(rest), MAX_EXPONENT, &size);
    *exponent = parsed ? (negative ? -1 : 1) * (int32_t)size : 0;
    return parsed;
}

static bool is_significant(char byte) {
    return byte >= '1' && byte <= '9';
}

static void trim_zeros(numeral *self) {
    text *digits = &self->digits;
    for (; digits->size > 0 && !is_significant(digits->data[0]); *digits = text_from(*digits, 1))
        self->magnitude -= digits->data[0] == '0';
    while (digits->size > 0 && !is_significant(digits->data[digits->size - 1]))
        digits->size--;
    self->negative &= digits->size > 0;
    self->magnitude = digits->size > 0 ? self->magnitude : 0;
}

static bool needs_comma_mark(text written) {
    size_t points = 0;
    for (size_t i = 0; i < written.size; i++)
        points += written.data[i] == '.';
    return points > 1 || text_contains(written, ',');
}

bool numeral_parse(text written, decimal_mark mark, numeral *number) {
    if (mark == MARK_SPARE_COMMA)
        mark = needs_comma_mark(written) ? MARK_COMMA : MARK_UNKNOWN;
    bool negative = take(&written, '-');
    bool has_plus = !negative && take(&written, '+');
    text lead = number_take_digits(&written);
    bool may_group = mark >= MARK_COMMA && lead.size - 1 < GROUP_SIZE && lead.data[0] != '0';
    size_t grouped = may_group ? take_thousands(&written, mark == MARK_COMMA ? '.' : ',') : 0;
    bool has_comma = (mark == MARK_LONE_COMMA || mark == MARK_COMMA) && take(&written, ',');
    bool has_point = !has_comma && !(mark == MARK_COMMA && grouped > 0) && take(&written, '.');
    bool has_fraction = number_take_digits(&written).size > 0;
    text digits = text_between(lead.data, written.data);
    bool has_exponent = take(&written, 'e') || take(&written, 'E');
    int32_t exponent = 0;
    if (digits.size == 0 || digits.size > MAX_EXPONENT || has_fraction != (has_comma || has_point) ||
        (has_exponent && !take_exponent(&written, &exponent)) || written.size > 0)
        return false;
    bool has_leading_zero = lead.size > 1 && lead.data[0] == '0';
    *number = (numeral){
        .digits = digits,
        .magnitude = (int32_t)(lead.size + grouped) + exponent,
        .negative = negative,
        .looks_whole = !has_fraction && !has_exponent,
        .has_leading_zero = has_leading_zero,
        .is_json = !has_plus && lead.size > 0 && !has_leading_zero && grouped == 0 && !has_comma,
    };
    trim_zeros(number);
    return true;
}

bool numeral_may_be_grouped(text written) {
    numeral readings[2];
    return text_contains(written, '.') && numeral_parse(written, MARK_UNKNOWN, &readings[0]) &&
           numeral_parse(written, MARK_COMMA, &readings[1]) &&
           numeral_compare(&readings[0], &readings[1]) != 0;
}

bool is_numeral(text written) {
    return numeral_parse(written, MARK_COMMA, &(numeral){0}) ||
           numeral_parse(written, MARK_POINT, &(numeral){0});
}

bool numeral_has_commas(text written) {
    if (!text_contains(written, ','))
        return false;
    size_t place = written.data[0] == '-' || written.data[0] == '+';
    while (place < written.size &&
           (ascii_is_digit(written.data[place]) || written.data[place] == ',' || written.data[place] == '.'))
        place++;
    return (place == written.size && ascii_is_digit(written.data[place - 1])) || is_numeral(written);
}

/* Takes the next digit's value, which is 0 past the end. No two marks are neighbours. */
static unsigned take_digit(text *digits) {
    if (digits->size == 0)
        return 0;
    size_t place = !ascii_is_digit(digits->data[0]);
    unsigned digit = (unsigned)(digits->data[place] - '0');
    *digits = text_from(*digits, place + 1);
    return digit;
}

static int sign_of(const numeral *self) {
    return self->negative ? -1 : self->digits.size > 0;
}

int numeral_compare(const numeral *left, const numeral *right) {
    if (sign_of(left) != sign_of(right))
        return sign_of(left) < sign_of(right) ? -1 : 1;
    int order = (left->magnitude > right->magnitude) - (left->magnitude < right->magnitude);
    for (text first = left->digits, second = right->digits; order == 0 && first.size + second.size > 0;)
        order = (int)take_digit(&first) - (int)take_digit(&second);
    return sign_of(left) * order;
}

bool numeral_whole_part(const numeral *self, uint64_t *whole) {
    text digits = self->digits;
    *whole = 0;
    if (self->magnitude >= NUMBER_MAX_DIGITS)
        return false;
    for (int32_t place = 0; place < self->magnitude; place++)
        *whole = 10 * *whole + take_digit(&digits);
    return *whole <= INT64_MAX;
}

bool numeral_has_fraction(const numeral *self) {
    text digits = self->digits;
    for (int32_t place = 0; place < self->magnitude && digits.size > 0; place++)
        take_digit(&digits);
    return digits.size > 0;
}

bool numeral_to_integer(const numeral *self, int64_t *integer) {
    uint64_t whole = 0;
    if (!numeral_whole_part(self, &whole) || numeral_has_fraction(self))
        return false;
    *integer = self->negative ? -(int64_t)whole : (int64_t)whole;
    return true;
}

/* With no more than 15 digits and a small power of ten, both are exact as doubles, and so one operation
 * rounds rightly. */
static bool to_double_quickly(const numeral *self, double *real) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (self->digits.size > DBL_DIG)
        return false;
    uint64_t whole = 0;
    int32_t exponent = self->magnitude;
    for (text digits = self->digits; digits.size > 0; exponent--)
        whole = 10 * whole + take_digit(&digits);
    size_t power = (size_t)(exponent < 0 ? -exponent : exponent);
    if (power >= COUNT_OF(powers))
        return false;
    *real = exponent < 0 ? (double)whole / powers[power] : (double)whole * powers[power];
    return true;
}

bool numeral_to_double(const numeral *self, double *real) {
    /* Past this many digits, all that can matter to a double is that there are more. */
    enum { DECIDING_DIGITS = 770 };
    if (!to_double_quickly(self, real)) {
        char written[DECIDING_DIGITS + sizeof ".1e-2147483648"];
        size_t size = 0;
        text digits = self->digits;
        written[size++] = '.';
        while (digits.size > 0 && size <= DECIDING_DIGITS)
            written[size++] = (char)('0' + take_digit(&digits));
        (void)snprintf(written + size, sizeof written - size, "%se%d", digits.size > 0 ? "1" : "",
                       self->magnitude);
        if (!decimal_parse(written, real) || *real > DBL_MAX)
            return false;
    }
    *real = self->negative && *real > 0 ? -*real : *real;
    return true;
}

void numeral_append_json(const numeral *self, buffer *out) {
    enum { MAX_LEADING_ZEROS = 5, MAX_WHOLE_DIGITS = 21 };
    bool needs_exponent = self->magnitude < -MAX_LEADING_ZEROS || self->magnitude > MAX_WHOLE_DIGITS;
    int32_t point = needs_exponent ? 1 : self->magnitude;
    text digits = self->digits;
    buffer_append(out, "-", self->negative);
    buffer_append(out, "0", point <= 0);
    for (int32_t place = 0; place < point; place++)
        buffer_append_byte(out, (char)('0' + take_digit(&digits)));
    buffer_append(out, ".", digits.size > 0);
    buffer_append_repeated(out, "0", point < 0 ? (size_t)-point : 0);
    while (digits.size > 0)
        buffer_append_byte(out, (char)('0' + take_digit(&digits)));
    if (needs_exponent)
        buffer_printf(out, "e%d", self->magnitude - 1);
}

/* The magnitude comes first, in one byte if it is near 0. Each pair of digits is then an odd byte, but for
 * the last, which is even. */
uint8_t *numeral_write_key(const numeral *self, uint8_t *to) {
    enum { ZERO, TINY, MIDDLE = 128, HUGE = 255, NEAR = 100 };
    if (self->digits.size == 0) {
        *to = ZERO;
        return to + 1;
    }
    if (self->magnitude >= -NEAR && self->magnitude <= NEAR) {
        *to++ = (uint8_t)(MIDDLE + self->magnitude);
    } else {
        *to++ = self->magnitude < 0 ? TINY : HUGE;
        for (int shift = 24; shift >= 0; shift -= 8)
            *to++ = (uint8_t)((uint32_t)self->magnitude >> shift);
    }
    for (text digits = self->digits; digits.size > 0;) {
        unsigned pair = 10 * take_digit(&digits);
        pair += take_digit(&digits);
        *to++ = (uint8_t)(2 * pair + (digits.size > 0));
    }
    return to;
}
