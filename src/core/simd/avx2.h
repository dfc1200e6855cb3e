/* The primitives of simd/vector.h for AVX2. */
#pragma once

#include <immintrin.h>

#define VECTOR_SYMBOL(name) name##_avx2
enum { VECTOR_LANES = 32 };
typedef __m256i vector;
typedef __m256i mask;

// clang-format off
VECTOR_INLINE vector vector_splat(uint8_t value)          { return _mm256_set1_epi8((char)value); }
VECTOR_INLINE vector vector_load(const void *from)        { return _mm256_loadu_si256(from); }
VECTOR_INLINE void   vector_store(void *to, vector v)     { _mm256_storeu_si256(to, v); }
VECTOR_INLINE vector vector_or(vector a, vector b)        { return _mm256_or_si256(a, b); }
VECTOR_INLINE vector vector_add(vector a, vector b)       { return _mm256_add_epi8(a, b); }
VECTOR_INLINE vector vector_add_capped(vector a, vector b){ return _mm256_adds_epu8(a, b); }
VECTOR_INLINE vector vector_min(vector a, vector b)       { return _mm256_min_epu8(a, b); }
VECTOR_INLINE vector vector_max(vector a, vector b)       { return _mm256_max_epu8(a, b); }
VECTOR_INLINE mask   vector_equal(vector a, vector b)     { return _mm256_cmpeq_epi8(a, b); }
VECTOR_INLINE mask   vector_greater(vector a, vector b)   { return _mm256_cmpgt_epi8(a, b); }
VECTOR_INLINE vector vector_keep(mask m, vector v)        { return _mm256_and_si256(m, v); }
VECTOR_INLINE vector vector_fill(mask m, vector v)        { return _mm256_or_si256(m, v); }
VECTOR_INLINE vector vector_decrement(mask m, vector v)   { return _mm256_add_epi8(v, m); }
VECTOR_INLINE vector vector_zip_low(vector a, vector b)   { return _mm256_unpacklo_epi8(a, b); }
VECTOR_INLINE vector vector_zip_high(vector a, vector b)  { return _mm256_unpackhi_epi8(a, b); }
VECTOR_INLINE mask   mask_and(mask a, mask b)             { return _mm256_and_si256(a, b); }
VECTOR_INLINE mask   mask_or(mask a, mask b)              { return _mm256_or_si256(a, b); }
VECTOR_INLINE mask   mask_differ(mask a, mask b)          { return _mm256_xor_si256(a, b); }
VECTOR_INLINE mask   mask_without(mask a, mask b)         { return _mm256_andnot_si256(b, a); }
VECTOR_INLINE uint64_t mask_bits(mask m)                  { return (uint32_t)_mm256_movemask_epi8(m); }
// clang-format on

/* gcc 12 turns the blend into a test for a negative char, which -funsigned-char makes always false. */
VECTOR_INLINE vector vector_select(mask m, vector a, vector b) {
#ifdef __CHAR_UNSIGNED__
    return _mm256_or_si256(_mm256_and_si256(m, a), _mm256_andnot_si256(m, b));
#else
    return _mm256_blendv_epi8(b, a, m);
#endif
}

/* The intrinsic costs an extra instruction, to guard against a false dependency in CPUs before 2015. */
VECTOR_INLINE uint32_t bits_lowest(uint64_t bits) {
    uint64_t place;
    __asm__("tzcnt %1, %0" : "=r"(place) : "r"(bits) : "cc");
    return (uint32_t)place;
}

VECTOR_INLINE vector vector_lookup(const byte_table *table, size_t first, size_t rows, vector index) {
    vector values = _mm256_setzero_si256();
    UNROLLED
    for (size_t row = first; row < rows; row++) {
        vector cells =
            _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)&table->chained[row * TABLE_ROW]));
        vector shifted = row == 0 ? index : _mm256_subs_epi8(index, vector_splat((uint8_t)(row * TABLE_ROW)));
        values = _mm256_xor_si256(values, _mm256_shuffle_epi8(cells, shifted));
    }
    return values;
}

VECTOR_INLINE vector vector_load_rows(const uint8_t *bytes, const uint32_t *start) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)(bytes + start[0]))),
                                   _mm_loadu_si128((const void *)(bytes + start[16])), 1);
}

VECTOR_INLINE void vector_store_quads(void *to, vector a, vector b, vector c, vector d) {
    vector pairs[2][2] = {{vector_zip_low(a, b), vector_zip_low(c, d)},
                          {vector_zip_high(a, b), vector_zip_high(c, d)}};
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        vector low = _mm256_unpacklo_epi16(pairs[half][0], pairs[half][1]);
        vector high = _mm256_unpackhi_epi16(pairs[half][0], pairs[half][1]);
        vector_store((char *)to + half * VECTOR_LANES, _mm256_permute2x128_si256(low, high, 0x20));
        vector_store((char *)to + (half + 2) * VECTOR_LANES, _mm256_permute2x128_si256(low, high, 0x31));
    }
}

VECTOR_INLINE void vector_store_compressed(uint8_t *to, vector v, uint64_t keep,
                                           const compress_table *table) {
    __m128i halves[2] = {_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1)};
    UNROLLED
    for (size_t i = 0; i < 4; i++, keep >>= 8) {
        __m128i eight = i % 2 ? _mm_srli_si128(halves[i / 2], 8) : halves[i / 2];
        _mm_storel_epi64((void *)to,
                         _mm_shuffle_epi8(eight, _mm_loadl_epi64((const void *)table->lanes[keep & 0xFF])));
        to += bits_count(keep & 0xFF);
    }
}
