/* The instruction sets that vector code is built for, and the choice among them at run time. */
#pragma once

#include "core/base/error.h"

typedef enum { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT } isa;

/* "auto", then a name for each instruction set, then NULL. */
extern const char *const isa_choices[];

static inline const char *isa_name(isa which) {
    return isa_choices[which + 1];
}

bool isa_is_supported(isa which);
/* NULL and "auto" choose the fastest that this CPU has. */
bool isa_choose(const char *name, isa *chosen, tilesift_error *error);

/* A file named *.simd.c is compiled once for each instruction set, and each copy defines one object with the
 * name VECTOR_SYMBOL(name). These declare all the copies, and point to the one for an `isa`. */
#define ISA_DECLARE(type, name) extern const type name##_portable, name##_avx2, name##_avx512, name##_neon
#if defined(__x86_64__)
#define ISA_CHOOSE(name, which)                                                                              \
    ((which) == ISA_AVX2 ? &name##_avx2 : (which) == ISA_AVX512 ? &name##_avx512 : &name##_portable)
#elif defined(__AARCH64EL__)
#define ISA_CHOOSE(name, which) ((which) == ISA_NEON ? &name##_neon : &name##_portable)
#else
#define ISA_CHOOSE(name, which) ((void)(which), &name##_portable)
#endif
