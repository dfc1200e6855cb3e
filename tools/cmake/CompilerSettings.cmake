# The language, warnings and sanitizers of every target.

if(TILESIFT_SANITIZE)
    # Without no-recover, UBSan reports a fault and still exits 0.
    add_compile_options(-fsanitize=${TILESIFT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TILESIFT_SANITIZE})
    # ASan does not see that a local variable was never set, so each starts as a pattern that makes a bad pointer.
    include(CheckCCompilerFlag)
    check_c_compiler_flag(-ftrivial-auto-var-init=pattern TILESIFT_CAN_FILL_LOCALS)
    if(TILESIFT_CAN_FILL_LOCALS AND TILESIFT_SANITIZE MATCHES address)
        add_compile_options(-ftrivial-auto-var-init=pattern)
    endif()
    # The sanitizers' checks keep loops from being unrolled and vectorised as pragmas ask.
    add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
endif()

function(tilesift_compile_settings target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE> _FILE_OFFSET_BITS=64)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/include")
    # A parent project may have chosen no build type.
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
    # Link-time optimisation would defeat the hiding of private names in the installed libraries.
    target_compile_options(${target} PRIVATE -fno-lto -Wall -Wextra -Wconversion -Wformat=2 -Wvla
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${TILESIFT_WERROR}>:-Werror>)
    # src/core/parallel/waiting.c takes a backtrace, which finds nothing on 32-bit Arm without these.
    target_compile_options(${target} PRIVATE -funwind-tables)
    # Learned leave values must be alike on every machine, so no multiply and add are fused. GCC fuses none in ISO C.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-ffp-contract=off>)
    # Hot loops join conditions with & on purpose, to avoid branches.
    if(CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
        target_compile_options(${target} PRIVATE -Wno-bitwise-instead-of-logical)
    endif()
endfunction()
