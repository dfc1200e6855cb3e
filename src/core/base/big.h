/* Natural numbers of a fixed, large width, on GMP's low-level functions. Those never allocate, whereas its
 * high-level ones end the process when memory runs out. */
#pragma once

#include <gmp.h>

#include "core/base/buffer.h"

typedef mp_limb_t limb;

enum { BIG_MAX_LIMBS = 1024 / GMP_NUMB_BITS };

/* Enough limbs for a product of `factors` numbers, none above `largest`. */
static inline size_t big_width(uint64_t largest, size_t factors) {
    size_t bits = 64 - (size_t)__builtin_clzll(largest | 1);
    return bits * factors / GMP_NUMB_BITS + 1;
}

/* These two also work on whole arrays of numbers, as long as none of them overflows. */
static inline void big_add(limb *sum, const limb *term, size_t limbs) {
    mpn_add_n(sum, sum, term, (mp_size_t)limbs);
}

static inline void big_subtract(limb *difference, const limb *term, size_t limbs) {
    mpn_sub_n(difference, difference, term, (mp_size_t)limbs);
}

/* Multiplies by `numerator` and divides by `denominator`, which must leave no remainder. */
static inline void big_scale(limb *number, limb numerator, limb denominator, size_t limbs) {
    mpn_mul_1(number, number, (mp_size_t)limbs, numerator);
    mpn_divexact_1(number, number, (mp_size_t)limbs, denominator);
}

/* The limbs that are left without leading zeros. */
static inline size_t big_used(const limb *number, size_t limbs) {
    while (limbs > 0 && number[limbs - 1] == 0)
        limbs--;
    return limbs;
}

/* UINT64_MAX if it is more. */
uint64_t big_capped(const limb *number, size_t limbs);
void big_append(buffer *out, const limb *number, size_t limbs);

static inline const char *big_library_version(void) {
    return gmp_version;
}
