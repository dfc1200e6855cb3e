/* AVX-512 intrinsics from SIMDe, so that the AVX-512 kernel can be tested on a CPU that has only AVX2. */
#pragma once
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* Older releases of SIMDe lack this one. */
#undef _mm512_maskz_compress_epi8
#define _mm512_maskz_compress_epi8 emulated_maskz_compress_epi8
static inline simde__m512i emulated_maskz_compress_epi8(uint64_t keep, simde__m512i lanes) {
    uint8_t from[64];
    uint8_t to[64] = {0};
    simde_mm512_storeu_si512(from, lanes);
    for (int lane = 0, kept = 0; lane < 64; lane++)
        if (keep >> lane & 1)
            to[kept++] = from[lane];
    return simde_mm512_loadu_si512(to);
}
