#include "core/base/number.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

bool number_parse(text digits, uint64_t highest, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!ascii_is_digit(digits.data[i]) || __builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, digits.data[i] - '0', number))
            return false;
    }
    return digits.size > 0 && *number <= highest;
}

text number_take_digits(text *rest) {
    size_t size = 0;
    while (size < rest->size && ascii_is_digit(rest->data[size]))
        size++;
    text digits = text_first(*rest, size);
    *rest = text_from(*rest, size);
    return digits;
}

static locale_t c_locale;

static void load_c_locale(void) {
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

bool decimal_parse(const char *written, double *number) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_c_locale);
    if (c_locale == (locale_t)0)
        return false;
    char *end = NULL;
    *number = strtod_l(written, &end, c_locale);
    return end != written && *end == '\0';
}

bool hexadecimal_parse(text digits, uint32_t *number) {
    static const char all[] = "0123456789ABCDEF";
    uint32_t parsed = 0;
    for (size_t i = 0; i < digits.size; i++) {
        const char *digit = memchr(all, ascii_upper(digits.data[i]), sizeof all - 1);
        if (digit == NULL)
            return false;
        parsed = parsed << 4 | (uint32_t)(digit - all);
    }
    *number = parsed;
    return true;
}

bool size_parse(text written, uint64_t *bytes) {
    static const char *const units[] = {"|B", "K|KB|KiB", "M|MB|MiB", "G|GB|GiB", "T|TB|TiB"};
    text digits = number_take_digits(&written);
    for (size_t power = 0; power < COUNT_OF(units); power++) {
        if (text_is_among(written, units[power]) && number_parse(digits, UINT64_MAX >> 10 * power, bytes)) {
            *bytes <<= 10 * power;
            return true;
        }
    }
    return false;
}

bool range_parse(const char *written, const char *option, range *result, tilesift_error *error) {
    *result = RANGE_ALL;
    if (written == NULL)
        return true;
    const char *dash = strchr(written, '-');
    bool valid =
        number_parse(dash ? text_between(written, dash) : text_of(written), UINT64_MAX, &result->low);
    if (dash == NULL)
        result->high = result->low;
    else if (dash[1] != '\0')
        valid = valid && number_parse(text_of(dash + 1), UINT64_MAX, &result->high);
    return (valid && result->low <= result->high) ||
           error_argument(error, "%s: '%s' is not a range; write N, A-B or A-, the lower number first",
                          option, written);
}

bool number_check(int number, int lowest, int highest, const char *option, tilesift_error *error) {
    return (number >= lowest && number <= highest) ||
           error_argument(error, "%s: %d is out of range; give %d to %d", option, number, lowest, highest);
}
