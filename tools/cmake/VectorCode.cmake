# Compiles sources once for each instruction set. Only these objects get instruction-set flags, so the
# program runs on any CPU and picks among them at run time.

option(TILESIFT_EMULATE_AVX512 "Build the AVX-512 kernel on SIMDe, to test it on a CPU that lacks it" OFF)

set(TILESIFT_ISAS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND TILESIFT_ISAS avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND TILESIFT_ISAS neon)
endif()
set(TILESIFT_FLAGS_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
set(TILESIFT_FLAGS_avx512 ${TILESIFT_FLAGS_avx2} -mavx512bw -mavx512vl -mavx512vbmi -mavx512vbmi2)
if(TILESIFT_EMULATE_AVX512)
    # Nothing else changes, so the other objects can come from ccache. At -O3 the emulation takes minutes to compile.
    set(TILESIFT_FLAGS_avx512 ${TILESIFT_FLAGS_avx2} -DTILESIFT_EMULATE_AVX512 -O1 -Wno-psabi
        -include "${PROJECT_SOURCE_DIR}/tests/support/emulated_avx512.h")
endif()

function(tilesift_add_vector_code target)
    foreach(isa IN LISTS TILESIFT_ISAS)
        string(TOUPPER ${isa} upper)
        add_library(${target}_${isa} OBJECT ${ARGN})
        tilesift_compile_settings(${target}_${isa})
        target_link_libraries(${target}_${isa} PRIVATE tilesift_dependencies)
        target_compile_definitions(${target}_${isa} PRIVATE VECTOR_${upper})
        # The plain loops between the vector passes rely on -O3's vectoriser, also where packagers build with -O2.
        target_compile_options(${target}_${isa} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> ${TILESIFT_FLAGS_${isa}})
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${isa}>)
    endforeach()
    if(TILESIFT_EMULATE_AVX512)
        set_property(SOURCE core/simd/isa.c APPEND PROPERTY COMPILE_DEFINITIONS TILESIFT_EMULATE_AVX512)
    endif()
endfunction()
