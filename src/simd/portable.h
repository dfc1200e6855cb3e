/* The primitives of simd/vector.h on the compiler's generic vectors, for any CPU. */
#pragma once

#define VECTOR_SYMBOL(name) name##_portable
enum { VECTOR_LANES = 16 };
typedef uint8_t vector __attribute__((vector_size(VECTOR_LANES)));
typedef int8_t signed_vector __attribute__((vector_size(VECTOR_LANES)));
typedef uint64_t vector_halves __attribute__((vector_size(VECTOR_LANES)));
typedef vector mask;

#ifdef __clang__
#define VECTOR_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define VECTOR_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vector){__VA_ARGS__})
#endif

// clang-format off
VECTOR_INLINE vector vector_splat(uint8_t value)          { return (vector){0} + value; }
VECTOR_INLINE vector vector_load(const void *from)        { vector v; memcpy(&v, from, sizeof v); return v; }
VECTOR_INLINE void   vector_store(void *to, vector v)     { memcpy(to, &v, sizeof v); }
VECTOR_INLINE vector vector_or(vector a, vector b)        { return a | b; }
VECTOR_INLINE vector vector_add(vector a, vector b)       { return a + b; }
VECTOR_INLINE mask   vector_equal(vector a, vector b)     { return (mask)(a == b); }
VECTOR_INLINE mask   vector_greater(vector a, vector b)   { return (mask)((signed_vector)a > (signed_vector)b); }
VECTOR_INLINE vector vector_select(mask m, vector a, vector b) { return (m & a) | (~m & b); }
VECTOR_INLINE vector vector_keep(mask m, vector v)        { return m & v; }
VECTOR_INLINE vector vector_fill(mask m, vector v)        { return m | v; }
VECTOR_INLINE vector vector_decrement(mask m, vector v)   { return v + m; }
VECTOR_INLINE mask   mask_and(mask a, mask b)             { return a & b; }
VECTOR_INLINE mask   mask_or(mask a, mask b)              { return a | b; }
VECTOR_INLINE mask   mask_without(mask a, mask b)         { return a & ~b; }
VECTOR_INLINE uint32_t bits_lowest(uint64_t bits)         { return (uint32_t)__builtin_ctzll(bits | 1ULL << 63); }
VECTOR_INLINE uint32_t bits_count(uint64_t bits)          { return (uint32_t)__builtin_popcountll(bits); }
// clang-format on

VECTOR_INLINE vector vector_min(vector a, vector b) {
    vector least;
    for (int i = 0; i < VECTOR_LANES; i++)
        least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

VECTOR_INLINE vector vector_add_capped(vector a, vector b) {
    return a + vector_min(b, ~a);
}

VECTOR_INLINE vector vector_zip_low(vector a, vector b) {
    return VECTOR_SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

VECTOR_INLINE vector vector_zip_high(vector a, vector b) {
    return VECTOR_SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/* Each lane keeps its own bit, and a multiplication sums eight lanes in either byte order. */
VECTOR_INLINE uint64_t mask_bits(mask m) {
    const uint64_t sum_bytes = 0x0101010101010101;
    vector_halves halves =
        (vector_halves)(m & (vector){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return (halves[0] * sum_bytes >> 56) | (halves[1] * sum_bytes >> 56) << 8;
}

VECTOR_INLINE vector vector_lookup(const byte_table *table, size_t first, size_t rows, vector index) {
    (void)first;
    (void)rows;
    vector values;
    UNROLLED
    for (int i = 0; i < VECTOR_LANES; i++)
        values[i] = table->plain[index[i]];
    return values;
}

VECTOR_INLINE vector vector_load_rows(const uint8_t *bytes, const uint32_t *start) {
    return vector_load(bytes + start[0]);
}

VECTOR_INLINE void vector_store_quads(void *to, vector a, vector b, vector c, vector d) {
    vector pairs[2][2] = {{vector_zip_low(a, c), vector_zip_low(b, d)},
                          {vector_zip_high(a, c), vector_zip_high(b, d)}};
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        vector_store((char *)to + 2 * half * VECTOR_LANES, vector_zip_low(pairs[half][0], pairs[half][1]));
        vector_store((char *)to + (2 * half + 1) * VECTOR_LANES,
                     vector_zip_high(pairs[half][0], pairs[half][1]));
    }
}

VECTOR_INLINE void vector_store_compressed(uint8_t *to, vector v, uint64_t keep,
                                           const compress_table *table) {
    (void)table;
    UNROLLED
    for (int i = 0; i < VECTOR_LANES; i++, keep >>= 1) {
        *to = v[i];
        to += keep & 1;
    }
}
