/* The primitives of simd/vector.h for AVX-512 with VBMI2 (Ice Lake, Zen 4 and later). */
#pragma once

#ifndef TILESIFT_EMULATE_AVX512 /* The tests then supply the intrinsics. */
#include <immintrin.h>
#endif

#define VECTOR_SYMBOL(name) name##_avx512
enum { VECTOR_LANES = 64 };
typedef __m512i vector;
typedef uint64_t mask;

// clang-format off
VECTOR_INLINE vector vector_splat(uint8_t value)          { return _mm512_set1_epi8((char)value); }
VECTOR_INLINE vector vector_load(const void *from)        { return _mm512_loadu_si512(from); }
VECTOR_INLINE void   vector_store(void *to, vector v)     { _mm512_storeu_si512(to, v); }
VECTOR_INLINE vector vector_or(vector a, vector b)        { return _mm512_or_si512(a, b); }
VECTOR_INLINE vector vector_add(vector a, vector b)       { return _mm512_add_epi8(a, b); }
VECTOR_INLINE vector vector_add_capped(vector a, vector b){ return _mm512_adds_epu8(a, b); }
VECTOR_INLINE vector vector_min(vector a, vector b)       { return _mm512_min_epu8(a, b); }
VECTOR_INLINE vector vector_max(vector a, vector b)       { return _mm512_max_epu8(a, b); }
VECTOR_INLINE mask   vector_equal(vector a, vector b)     { return _mm512_cmpeq_epi8_mask(a, b); }
VECTOR_INLINE mask   vector_greater(vector a, vector b)   { return _mm512_cmpgt_epi8_mask(a, b); }
VECTOR_INLINE vector vector_select(mask m, vector a, vector b) { return _mm512_mask_blend_epi8(m, b, a); }
VECTOR_INLINE vector vector_keep(mask m, vector v)        { return _mm512_maskz_mov_epi8(m, v); }
VECTOR_INLINE vector vector_fill(mask m, vector v)        { return vector_select(m, vector_splat(0xFF), v); }
VECTOR_INLINE vector vector_decrement(mask m, vector v)   { return _mm512_mask_add_epi8(v, m, v, vector_splat(0xFF)); }
VECTOR_INLINE vector vector_zip_low(vector a, vector b)   { return _mm512_unpacklo_epi8(a, b); }
VECTOR_INLINE vector vector_zip_high(vector a, vector b)  { return _mm512_unpackhi_epi8(a, b); }
VECTOR_INLINE mask   mask_and(mask a, mask b)             { return a & b; }
VECTOR_INLINE mask   mask_or(mask a, mask b)              { return a | b; }
VECTOR_INLINE mask   mask_differ(mask a, mask b)          { return a ^ b; }
VECTOR_INLINE mask   mask_without(mask a, mask b)         { return a & ~b; }
VECTOR_INLINE uint64_t mask_bits(mask m)                  { return m; }
VECTOR_INLINE uint32_t bits_lowest(uint64_t bits)         { return (uint32_t)_tzcnt_u64(bits); }
// clang-format on

VECTOR_INLINE vector vector_lookup(const byte_table *table, size_t first, size_t rows, vector index) {
    (void)first;
    if (rows == 1)
        return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table->plain)),
                                   index);
    vector low = vector_load(table->plain);
    vector values = rows * TABLE_ROW <= VECTOR_LANES
                        ? _mm512_permutexvar_epi8(index, low)
                        : _mm512_permutex2var_epi8(low, index, vector_load(table->plain + VECTOR_LANES));
    return vector_keep(vector_greater(index, vector_splat(0xFF)), values);
}

VECTOR_INLINE vector vector_load_rows(const uint8_t *bytes, const uint32_t *start) {
    vector rows = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(bytes + start[0])));
    rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const void *)(bytes + start[16])), 1);
    rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const void *)(bytes + start[32])), 2);
    return _mm512_inserti32x4(rows, _mm_loadu_si128((const void *)(bytes + start[48])), 3);
}

VECTOR_INLINE void vector_store_quads(void *to, vector a, vector b, vector c, vector d) {
    /* Zips work within each 16 bytes, so first deal groups of four lanes to where the zips take them from. */
    static const uint32_t deal[16] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    a = _mm512_permutexvar_epi32(vector_load(deal), a);
    b = _mm512_permutexvar_epi32(vector_load(deal), b);
    c = _mm512_permutexvar_epi32(vector_load(deal), c);
    d = _mm512_permutexvar_epi32(vector_load(deal), d);
    vector pairs[2][2] = {{vector_zip_low(a, b), vector_zip_low(c, d)},
                          {vector_zip_high(a, b), vector_zip_high(c, d)}};
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        vector_store((char *)to + 2 * half * VECTOR_LANES,
                     _mm512_unpacklo_epi16(pairs[half][0], pairs[half][1]));
        vector_store((char *)to + (2 * half + 1) * VECTOR_LANES,
                     _mm512_unpackhi_epi16(pairs[half][0], pairs[half][1]));
    }
}

/* Compressing straight to memory is very slow on Zen 4. */
VECTOR_INLINE void vector_store_compressed(uint8_t *to, vector v, uint64_t keep,
                                           const compress_table *table) {
    (void)table;
    vector_store(to, _mm512_maskz_compress_epi8(keep, v));
}
