#include "base/number.h"

bool number_parse(text digits, uint64_t highest, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!ascii_is_digit(digits.data[i]) || __builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, digits.data[i] - '0', number))
            return false;
    }
    return digits.size > 0 && *number <= highest;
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
