/* Counting the set bits of a word. Part of simd/vector.h, since the best way depends on the instruction set.
 */
#pragma once

/* Masks are gathered into words of bits, one for each MASK_BITS bytes. */
enum { MASK_BITS = 64, QUARTERS = 4, QUARTER_BITS = MASK_BITS / QUARTERS };

/* In the first 1 to 4 quarters of the word. */
VECTOR_INLINE uint32_t bits_count_through(uint64_t bits, size_t quarters) {
#ifdef __POPCNT__
    return (uint32_t)__builtin_popcountll(bits << (MASK_BITS - quarters * QUARTER_BITS));
#else
    /* Without the instruction, the built-in is a call. The calls for one word share all but the last shift.
     */
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return (uint8_t)(bits * 0x0101010101010101 >> (quarters * QUARTER_BITS - 8));
#endif
}

VECTOR_INLINE uint32_t bits_count(uint64_t bits) {
    return bits_count_through(bits, QUARTERS);
}
