/* The primitives of simd/vector.h on the compiler's generic vectors, for any CPU. */
#pragma once

#ifdef __SSE2__ /* Every x86-64 has it, and generic vectors cannot name two of its instructions. */
#include <emmintrin.h>
#endif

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
VECTOR_INLINE mask   mask_differ(mask a, mask b)          { return a ^ b; }
VECTOR_INLINE mask   mask_without(mask a, mask b)         { return a & ~b; }
VECTOR_INLINE uint32_t bits_lowest(uint64_t bits)         { return (uint32_t)__builtin_ctzll(bits | 1ULL << 63); }
// clang-format on

VECTOR_INLINE vector vector_min(vector a, vector b) {
    vector least;
    for (int i = 0; i < VECTOR_LANES; i++)
        least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

VECTOR_INLINE vector vector_max(vector a, vector b) {
    vector most;
    for (int i = 0; i < VECTOR_LANES; i++)
        most[i] = a[i] > b[i] ? a[i] : b[i];
    return most;
}

VECTOR_INLINE vector vector_add_capped(vector a, vector b) {
#ifdef __SSE2__
    return (vector)_mm_adds_epu8((__m128i)a, (__m128i)b);
#else
    return a + vector_min(b, ~a);
#endif
}

VECTOR_INLINE vector vector_zip_low(vector a, vector b) {
    return VECTOR_SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

VECTOR_INLINE vector vector_zip_high(vector a, vector b) {
    return VECTOR_SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

VECTOR_INLINE uint64_t mask_bits(mask m) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)m);
#else
    /* Each lane keeps its own bit, and a multiplication sums eight lanes in either byte order. */
    const uint64_t sum_bytes = 0x0101010101010101;
    vector_halves halves =
        (vector_halves)(m & (vector){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return (halves[0] * sum_bytes >> 56) | (halves[1] * sum_bytes >> 56) << 8;
#endif
}

/* Lanes are gathered in ordinary registers, since setting them one by one goes through memory. */
static __attribute__((noinline, pure, unused)) vector lookup_each_lane(const byte_table *table,
                                                                       vector index) {
    uint64_t halves[2] = {0, 0};
    UNROLLED
    for (int i = 0; i < VECTOR_LANES; i++) {
        int place = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i % 8 : 7 - i % 8;
        halves[i / 8] |= (uint64_t)table->plain[index[i]] << 8 * place;
    }
    return (vector)(vector_halves){halves[0], halves[1]};
}

/* Not every CPU can shuffle bytes, but a table of few steps takes only a few comparisons. */
VECTOR_INLINE vector vector_lookup(const byte_table *table, size_t first, size_t rows, vector index) {
    (void)first;
    (void)rows;
    if (table->step_count == TABLE_TOO_MANY_STEPS)
        return lookup_each_lane(table, index);
    vector values = vector_splat(0);
    for (size_t step = 0; step < table->step_count; step++)
        values += vector_greater(index, vector_load(table->steps[step].after)) &
                  vector_load(table->steps[step].rise);
    return values;
}

/* All are looked up at the start, so that the small stores are done before they are loaded as vectors. */
typedef struct {
    uint32_t found[16][VECTOR_LANES / 2];
} twin_lookups;

VECTOR_INLINE void twin_lookups_start(twin_lookups *self, const twin_table *table, const vector *indexes,
                                      size_t count) {
    typedef volatile uint16_t index_pair __attribute__((may_alias));
    UNROLLED
    for (size_t which = count; which-- > 0;) {
        UNROLLED
        for (size_t i = 0; i < VECTOR_LANES / 2; i++) {
            uint32_t found = table->pairs[((const index_pair *)&indexes[which])[i]];
            __asm__("" : "+r"(found)); /* Packing these into a vector is slower than storing each. */
            self->found[which][i] = found;
        }
    }
}

VECTOR_INLINE void twin_lookups_take(const twin_lookups *self, size_t rows, size_t which, vector *first,
                                     vector *second) {
    (void)rows;
    vector low = vector_load(self->found[which]);
    vector high = vector_load(self->found[which] + VECTOR_LANES / 4);
    *first = VECTOR_SHUFFLE(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    *second = VECTOR_SHUFFLE(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

VECTOR_INLINE void vector_translate(const text_table *table, size_t first, const void *from, uint8_t *to) {
    (void)first;
    UNROLLED
    for (size_t i = 0; i < VECTOR_LANES; i += sizeof(uint16_t)) {
        uint16_t pair;
        memcpy(&pair, (const char *)from + i, sizeof pair);
        pair = table->pairs[pair];
        memcpy(to + i, &pair, sizeof pair);
    }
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
