/* Every number of a window gets 4, 8 or 16 digits, by halving: each plain loop here splits all the pieces in
 * two, and the compiler makes vector code of it. A cell then starts after its leading zeros. */
#include "engine/writers/number_cells.h"

#include "core/base/number.h"
#include "core/simd/vector.h"

enum { MAX_DIGITS = 16 };
#define FOUR_DIGITS 10000U
#define EIGHT_DIGITS 100000000U
#define SIXTEEN_DIGITS UINT64_C(10000000000000000)

VECTOR_INLINE void print_fours(const uint16_t *restrict fours, size_t count, char *restrict digits) {
    uint16_t pairs[WINDOW_ROWS * MAX_DIGITS / 2];
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = fours[i] / 100;
        pairs[2 * i + 1] = fours[i] % 100;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        uint16_t tens = pairs[i] / 10;
        uint16_t ones = (uint16_t)(pairs[i] - 10 * tens);
        uint16_t both =
            (uint16_t)(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? ones << 8 | tens : tens << 8 | ones) +
            0x3030;
        memcpy(digits + 2 * i, &both, sizeof both);
    }
}

VECTOR_INLINE void print_eights(const uint32_t *restrict eights, size_t count, char *digits) {
    uint16_t fours[WINDOW_ROWS * MAX_DIGITS / 4];
    for (size_t i = 0; i < count; i++) {
        fours[2 * i] = (uint16_t)(eights[i] / FOUR_DIGITS);
        fours[2 * i + 1] = (uint16_t)(eights[i] % FOUR_DIGITS);
    }
    print_fours(fours, 2 * count, digits);
}

VECTOR_INLINE uint32_t count_digits(uint32_t number, size_t most) {
    uint32_t count = 1;
    UNROLLED
    for (int32_t digit = 1, nines = 9; (size_t)digit < most; digit++, nines = 10 * nines + 9)
        count += (int32_t)number > nines;
    return count;
}

/* The digits and sizes of numbers that do not fit in `width` digits mean nothing. */
VECTOR_INLINE void print_in_width(const uint64_t *restrict numbers, size_t count, size_t width, char *digits,
                                  uint32_t *restrict sizes) {
    uint32_t eights[2 * WINDOW_ROWS];
    uint16_t fours[WINDOW_ROWS];
    for (size_t i = 0; width == MAX_DIGITS && i < count; i++) {
        eights[2 * i] = (uint32_t)(numbers[i] / EIGHT_DIGITS);
        eights[2 * i + 1] = (uint32_t)(numbers[i] % EIGHT_DIGITS);
    }
    for (size_t i = 0; i < count; i++) {
        if (width == MAX_DIGITS) {
            uint32_t has_high = -(uint32_t)(eights[2 * i] > 0);
            sizes[i] = count_digits(eights[2 * i] | (eights[2 * i + 1] & ~has_high), 8) + (8 & has_high);
        } else {
            eights[i] = (uint32_t)numbers[i];
            fours[i] = (uint16_t)numbers[i];
            sizes[i] = count_digits(eights[i], width);
        }
    }
    if (width == 4)
        print_fours(fours, count, digits);
    else
        print_eights(eights, count * width / 8, digits);
}

VECTOR_INLINE void make_cells(const uint64_t *restrict numbers, size_t count, size_t width, text none,
                              char *digits, cells *restrict out) {
    print_in_width(numbers, count, width, digits, out->size);
    uintptr_t end = (uintptr_t)digits + width;
    for (size_t i = 0; i < count; i++, end += width) {
        bool has_value = (int64_t)numbers[i] >= 0;
        uintptr_t start = end - out->size[i];
        /* As numbers, since the compiler makes no vector code of a choice between pointers. */
        out->data[i] =
            (const char *)(has_value ? start : (uintptr_t)none.data); // NOLINT(performance-no-int-to-ptr)
        out->size[i] = has_value ? out->size[i] : (uint32_t)none.size;
    }
}

static bool print_long_numbers(column_values *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t number = values->numbers[i];
        if (number == NUMBER_HUGE) {
            cell_set(values->text, i, values->huge_digits[i]);
        } else if (number >= SIXTEEN_DIGITS && number != NUMBER_NONE) {
            char *digits = arena_take(&values->storage, NUMBER_MAX_DIGITS);
            if (digits == NULL)
                return false;
            cell_set(values->text, i, (text){digits, number_print(number, digits)});
        }
    }
    return true;
}

static bool print(column_values *values, size_t count, text none) {
    uint64_t bound = 0; /* above every number, as NUMBER_NONE wraps round to 0 */
    for (size_t i = 0; i < count; i++)
        bound |= values->numbers[i] + 1;
    char *digits = arena_take(&values->storage, count * MAX_DIGITS);
    if (digits == NULL)
        return false;
    if (bound <= FOUR_DIGITS)
        make_cells(values->numbers, count, 4, none, digits, values->text);
    else if (bound <= EIGHT_DIGITS)
        make_cells(values->numbers, count, 8, none, digits, values->text);
    else
        make_cells(values->numbers, count, MAX_DIGITS, none, digits, values->text);
    return bound <= SIXTEEN_DIGITS || print_long_numbers(values, count);
}

const number_printer VECTOR_SYMBOL(number_printer) = {print};
