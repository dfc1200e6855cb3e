#include "core/base/big.h"

uint64_t big_capped(const limb *number, size_t limbs) {
    limbs = big_used(number, limbs);
    if (limbs * GMP_NUMB_BITS > 64)
        return UINT64_MAX;
    uint64_t value = 0;
    for (size_t i = 0; i < limbs; i++)
        value |= (uint64_t)number[i] << i * GMP_NUMB_BITS;
    return value;
}

void big_append(buffer *out, const limb *number, size_t limbs) {
    uint64_t small = big_capped(number, limbs);
    if (small < UINT64_MAX) {
        buffer_append_number(out, small);
        return;
    }
    limb consumed[BIG_MAX_LIMBS + 1];
    unsigned char digits[BIG_MAX_LIMBS * GMP_NUMB_BITS / 3 + 2];
    limbs = big_used(number, limbs);
    memcpy(consumed, number, limbs * sizeof *number);
    size_t count = mpn_get_str(digits, 10, consumed, (mp_size_t)limbs);
    bool started = false;
    for (size_t i = 0; i < count; i++)
        if ((started |= digits[i] != 0))
            buffer_append_byte(out, (char)('0' + digits[i]));
}
