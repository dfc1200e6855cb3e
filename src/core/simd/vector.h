/* Vectors of VECTOR_LANES bytes. A file named *.simd.c is compiled once for each instruction set, and this
 * header gives it the primitives of that one.
 *
 * Each instruction set's header gives the types `vector` and `mask` (a yes or no for each lane), and:
 *
 *   vector_equal, vector_greater   compare lanes; greater takes them as signed
 *   vector_select(m, a, b)         a where m, else b
 *   vector_keep, vector_fill       0 where not m; 0xFF where m
 *   vector_decrement(m, v)         one less where m
 *   vector_lookup(table, first, rows, index)
 *                                  the table's values. It holds 0 before row `first`, and an index is
 *                                  negative or lies before row `rows`
 *   vector_translate               the same from memory to memory
 *   twin_lookups_start, _take      both values of a twin_table, for each of up to 16 vectors
 *   vector_load_rows(text, start)  16 bytes from start[0], then from start[16], and so on
 *   vector_min, vector_max         take lanes as unsigned
 *   vector_zip_low, _high          interleave the bytes of two vectors, within each 16
 *   vector_store_quads             writes lane 0 of four vectors, then lane 1, and so on
 *   vector_store_compressed        writes the lanes whose bits are set; may write a whole vector
 *   mask_bits                      lane i as bit i
 *   bits_lowest                    the place of the lowest set bit; anything if there is none */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "core/simd/tables.h"

#if defined(VECTOR_AVX512) &&                                                                                \
    defined(TILESIFT_EMULATE_AVX512) /* Inlined, the emulation takes minutes to compile. */
#define VECTOR_INLINE static __attribute__((noinline, unused))
#define UNROLLED
#else
#define VECTOR_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 64")
#endif

#include "core/simd/bits.h"

#if defined(VECTOR_AVX512)
#include "core/simd/avx512.h"
#elif defined(VECTOR_AVX2)
#include "core/simd/avx2.h"
#elif defined(VECTOR_NEON)
#include "core/simd/neon.h"
#else
#include "core/simd/portable.h"
#endif

#ifndef VECTOR_PORTABLE

VECTOR_INLINE void vector_translate(const text_table *table, size_t first, const void *from, uint8_t *to) {
    vector_store(to, vector_lookup(&table->single, first, TABLE_ROWS, vector_load(from)));
}

/* A shuffle is so cheap that each is made when it is needed. */
typedef struct {
    const twin_table *table;
    const vector *indexes;
} twin_lookups;

VECTOR_INLINE void twin_lookups_start(twin_lookups *self, const twin_table *table, const vector *indexes,
                                      size_t count) {
    (void)count;
    *self = (twin_lookups){table, indexes};
}

VECTOR_INLINE void twin_lookups_take(const twin_lookups *self, size_t rows, size_t which, vector *first,
                                     vector *second) {
    *first = vector_lookup(&self->table->first, 0, rows, self->indexes[which]);
    *second = vector_lookup(&self->table->second, 0, rows, self->indexes[which]);
}
#endif

/* Keeps the compiler from regrouping a long sum, which would leave its terms to spill from the registers. */
VECTOR_INLINE vector vector_optimizer_barrier(vector v) {
#if defined(__x86_64__) && !defined(TILESIFT_EMULATE_AVX512)
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* Four perfect shuffles transpose each square of 16 by 16 bytes. */
VECTOR_INLINE void vector_transpose(vector square[16]) {
    UNROLLED
    for (size_t round = 0; round < 4; round++) {
        vector zipped[16];
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            zipped[2 * i] = vector_zip_low(square[i], square[i + 8]);
            zipped[2 * i + 1] = vector_zip_high(square[i], square[i + 8]);
        }
        UNROLLED
        for (size_t i = 0; i < 16; i++)
            square[i] = zipped[i];
    }
}

/* Afterwards columns[i] holds byte i of the text at each of VECTOR_LANES starts. */
VECTOR_INLINE void vector_load_columns(vector columns[16], const uint8_t *bytes, const uint32_t *start) {
    UNROLLED
    for (size_t i = 0; i < 16; i++)
        columns[i] = vector_load_rows(bytes, start + i);
    vector_transpose(columns);
}

/* Undoes vector_load_rows for rows of 16 bytes that lie end to end. */
VECTOR_INLINE void vector_store_rows(uint8_t *to, vector rows) {
    UNROLLED
    for (size_t lane = 0; lane < VECTOR_LANES; lane += 16)
        memcpy(to + 16 * lane, (const char *)&rows + lane, 16);
}

#define ALL_LANES (UINT64_MAX >> (MASK_BITS - VECTOR_LANES))

/* The bits of the lanes that are in use, when `left` items are still to do. */
VECTOR_INLINE uint64_t lanes_in_use(size_t left) {
    return UINT64_MAX >> (MASK_BITS - (left < VECTOR_LANES ? left : VECTOR_LANES));
}

/* The same 16 bytes in every part of a vector. */
VECTOR_INLINE vector vector_repeat_row(const uint8_t *row) {
    static const uint32_t same_start[VECTOR_LANES];
    return vector_load_rows(row, same_start);
}

VECTOR_INLINE mask mask_none(void) {
    return vector_greater(vector_splat(0), vector_splat(0));
}

/* The range holds fewer than 128 values. */
VECTOR_INLINE mask vector_within(vector v, uint8_t lowest, uint8_t highest) {
    /* Moved to the lowest signed bytes, the range takes one comparison. */
    return vector_greater(vector_splat((uint8_t)(0x80 + highest - lowest + 1)),
                          vector_add(v, vector_splat((uint8_t)(0x80 - lowest))));
}
