/* Vectors of doubles, on the compiler's generic vectors. */
#pragma once

#include "core/simd/vector.h"

typedef double real_pair __attribute__((vector_size(2 * sizeof(double))));

/* Each of `pairs` holds two numbers of one lane. The first numbers go to out[0], and the second to out[1]. */
#if defined(__AVX2__) && !defined(TILESIFT_EMULATE_AVX512)
enum { REAL_LANES = 4 };
typedef __m256d reals;

VECTOR_INLINE void reals_transpose(const real_pair pairs[REAL_LANES], reals out[2]) {
    reals even = _mm256_set_m128d(pairs[2], pairs[0]);
    reals odd = _mm256_set_m128d(pairs[3], pairs[1]);
    out[0] = _mm256_unpacklo_pd(even, odd);
    out[1] = _mm256_unpackhi_pd(even, odd);
}
#else
enum { REAL_LANES = 2 };
typedef real_pair reals;

VECTOR_INLINE void reals_transpose(const real_pair pairs[REAL_LANES], reals out[2]) {
    out[0] = (reals){pairs[0][0], pairs[1][0]};
    out[1] = (reals){pairs[0][1], pairs[1][1]};
}
#endif
