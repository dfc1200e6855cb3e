/* From a word of bits to the places of those that are set. */
#pragma once

#include "core/simd/vector.h"

/* Appends the place of each set bit, and returns how many. It writes `batch` at a time, so that the usual
 * count costs no mispredicted branch; the array needs that much room to spare. */
VECTOR_INLINE size_t bits_to_places(uint64_t bits, uint32_t base, uint32_t *places, size_t batch) {
    size_t count = bits_count(bits);
    do {
        UNROLLED
        for (size_t i = 0; i < batch; i++, bits &= bits - 1) {
            uint32_t place = base + bits_lowest(bits);
            __asm__("" : "+r"(place)); /* Packing these into a vector is slower than storing each. */
            *places++ = place;
        }
    } while (bits != 0);
    return count;
}

/* Writes the place of each set bit as a byte, and returns how many. It may write MASK_BITS bytes. */
VECTOR_INLINE size_t bits_to_bytes(uint64_t bits, const place_table *table, uint8_t *places) {
#ifdef VECTOR_AVX512
    vector_store_compressed(places, vector_load(table->lanes), bits, NULL);
#else
    uint32_t found[QUARTERS];
    uint32_t all = 0;
    UNROLLED
    for (size_t i = 0; i < QUARTERS; i++) {
        found[i] = table->first_four[(uint16_t)(bits >> i * QUARTER_BITS)];
        all |= found[i];
    }
    __asm__("" : "+r"(all) : : "memory"); /* Loads go before the stores. */
    UNROLLED
    for (uint32_t i = 0; i < QUARTERS; i++) {
        found[i] += i * QUARTER_BITS * 0x01010101U;
        memcpy(places + (i > 0 ? bits_count_through(bits, i) : 0), &found[i], sizeof found[i]);
    }
    if (__builtin_expect(all == PLACES_TOO_MANY, 0))
        for (uint64_t left = bits; left != 0; left &= left - 1)
            *places++ = (uint8_t)bits_lowest(left);
#endif
    return bits_count(bits);
}

/* Which of MASK_BITS bytes are `wanted`. */
VECTOR_INLINE uint64_t bits_of_byte(const char *bytes, char wanted) {
    uint64_t bits = 0;
    UNROLLED
    for (size_t lane = 0; lane < MASK_BITS; lane += VECTOR_LANES)
        bits |= mask_bits(vector_equal(vector_load(bytes + lane), vector_splat((uint8_t)wanted))) << lane;
    return bits;
}

/* The bits from each opening quote to just before the closing one. *carry is all ones inside a quote. */
VECTOR_INLINE uint64_t bits_inside_quotes(uint64_t quotes, uint64_t *carry) {
    UNROLLED
    for (unsigned shift = 1; shift < MASK_BITS; shift *= 2)
        quotes ^= quotes << shift;
    quotes ^= *carry;
    *carry = 0 - (quotes >> (MASK_BITS - 1));
    return quotes;
}

/* The bits of the bytes that are in use, when `left` are still to do. */
VECTOR_INLINE uint64_t bits_in_use(size_t left) {
    return left < MASK_BITS ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
}

/* For a word that is not 0. */
VECTOR_INLINE size_t bits_highest(uint64_t bits) {
    return MASK_BITS - 1 - (size_t)__builtin_clzll(bits);
}
