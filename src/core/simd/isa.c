#include "core/simd/isa.h"

#include "core/base/names.h"

const char *const isa_choices[] = {"auto", "portable", "avx2", "avx512", "neon", NULL};

bool isa_is_supported(isa which) {
    switch (which) {
#if defined(__x86_64__)
    /* These also check that the operating system saves the wide registers. */
    case ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    case ISA_AVX512:
#ifdef TILESIFT_EMULATE_AVX512
        return isa_is_supported(ISA_AVX2);
#else
        return isa_is_supported(ISA_AVX2) && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
               __builtin_cpu_supports("avx512vbmi2");
#endif
#elif defined(__AARCH64EL__)
    case ISA_NEON:
        return true;
#endif
    default:
        return which == ISA_PORTABLE;
    }
}

bool isa_choose(const char *name, isa *chosen, tilesift_error *error) {
    int index = 0;
    if (!names_choose_option(isa_choices, name, "kernel", &index, error))
        return false;
    if (index > 0) {
        *chosen = (isa)(index - 1);
        return isa_is_supported(*chosen) ||
               error_argument(error, "this CPU cannot run the %s kernel; use --kernel auto",
                              isa_name(*chosen));
    }
    for (*chosen = ISA_COUNT - 1; !isa_is_supported(*chosen);)
        --*chosen;
    return true;
}
