/* The primitives of simd/vector.h for NEON on 64-bit Arm. */
#pragma once

#include <arm_neon.h>

#define VECTOR_SYMBOL(name) name##_neon
enum { VECTOR_LANES = 16 };
typedef uint8x16_t vector;
typedef uint8x16_t mask;

// clang-format off
VECTOR_INLINE vector vector_splat(uint8_t value)          { return vdupq_n_u8(value); }
VECTOR_INLINE vector vector_load(const void *from)        { return vld1q_u8(from); }
VECTOR_INLINE void   vector_store(void *to, vector v)     { vst1q_u8(to, v); }
VECTOR_INLINE vector vector_or(vector a, vector b)        { return vorrq_u8(a, b); }
VECTOR_INLINE vector vector_add(vector a, vector b)       { return vaddq_u8(a, b); }
VECTOR_INLINE vector vector_add_capped(vector a, vector b){ return vqaddq_u8(a, b); }
VECTOR_INLINE vector vector_min(vector a, vector b)       { return vminq_u8(a, b); }
VECTOR_INLINE vector vector_max(vector a, vector b)       { return vmaxq_u8(a, b); }
VECTOR_INLINE mask   vector_equal(vector a, vector b)     { return vceqq_u8(a, b); }
VECTOR_INLINE mask   vector_greater(vector a, vector b)   { return vcgtq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b)); }
VECTOR_INLINE vector vector_select(mask m, vector a, vector b) { return vbslq_u8(m, a, b); }
VECTOR_INLINE vector vector_keep(mask m, vector v)        { return vandq_u8(m, v); }
VECTOR_INLINE vector vector_fill(mask m, vector v)        { return vorrq_u8(m, v); }
VECTOR_INLINE vector vector_decrement(mask m, vector v)   { return vaddq_u8(v, m); }
VECTOR_INLINE vector vector_zip_low(vector a, vector b)   { return vzip1q_u8(a, b); }
VECTOR_INLINE vector vector_zip_high(vector a, vector b)  { return vzip2q_u8(a, b); }
VECTOR_INLINE mask   mask_and(mask a, mask b)             { return vandq_u8(a, b); }
VECTOR_INLINE mask   mask_or(mask a, mask b)              { return vorrq_u8(a, b); }
VECTOR_INLINE mask   mask_differ(mask a, mask b)          { return veorq_u8(a, b); }
VECTOR_INLINE mask   mask_without(mask a, mask b)         { return vbicq_u8(a, b); }
VECTOR_INLINE uint32_t bits_lowest(uint64_t bits)         { return (uint32_t)__builtin_ctzll(bits | 1ULL << 63); }
// clang-format on

/* Each lane keeps its own bit, and three pairwise sums gather them. */
VECTOR_INLINE uint64_t mask_bits(mask m) {
    static const uint8_t own_bit[VECTOR_LANES] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    vector sums = vandq_u8(m, vector_load(own_bit));
    sums = vpaddq_u8(sums, sums);
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u16(vreinterpretq_u16_u8(vpaddq_u8(sums, sums)), 0);
}

/* An index beyond a table gives 0, or with TBX leaves the lane as it is. */
VECTOR_INLINE vector vector_lookup(const byte_table *table, size_t first, size_t rows, vector index) {
    enum { HALF = TABLE_SIZE / 2 };
    (void)first;
    if (rows == 1)
        return vqtbl1q_u8(vector_load(table->plain), vandq_u8(index, vector_splat(0x80 | (TABLE_ROW - 1))));
    vector values = vqtbl4q_u8(vld1q_u8_x4(table->plain), index);
    return rows * TABLE_ROW <= HALF
               ? values
               : vqtbx4q_u8(values, vld1q_u8_x4(table->plain + HALF), vsubq_u8(index, vector_splat(HALF)));
}

VECTOR_INLINE vector vector_load_rows(const uint8_t *bytes, const uint32_t *start) {
    return vector_load(bytes + start[0]);
}

VECTOR_INLINE void vector_store_quads(void *to, vector a, vector b, vector c, vector d) {
    uint8x16x4_t quads = {{a, b, c, d}};
    vst4q_u8(to, quads);
}

VECTOR_INLINE void vector_store_compressed(uint8_t *to, vector v, uint64_t keep,
                                           const compress_table *table) {
    vst1_u8(to, vtbl1_u8(vget_low_u8(v), vld1_u8(table->lanes[keep & 0xFF])));
    vst1_u8(to + bits_count(keep & 0xFF), vtbl1_u8(vget_high_u8(v), vld1_u8(table->lanes[keep >> 8 & 0xFF])));
}
