find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
tilesift_compile_settings(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(test_support PUBLIC tilesift_core "${CMOCKA_LIBRARY}")

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS unit_tests)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    tilesift_compile_settings(${name})
    target_link_libraries(${name} PRIVATE test_support)
    string(REPLACE "test_" "unit." label ${name})
    add_test(NAME ${label} COMMAND ${name})
    # Idle OpenMP threads spin by default, which on busy cores costs more than the thousands of short runs themselves.
    set_tests_properties(${label} PROPERTIES TIMEOUT 600 LABELS unit ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()

# Every allocation, read and write of the library passes through this test.
target_link_options(test_faults PRIVATE
    "LINKER:--wrap=malloc,--wrap=calloc,--wrap=aligned_alloc,--wrap=realloc,--wrap=strdup,--wrap=pread64,--wrap=write,--wrap=fsync,--wrap=rename,--wrap=open64"
    "LINKER:--wrap=sched_setaffinity")

add_library(fuzz_main OBJECT fuzz/main.c)
tilesift_compile_settings(fuzz_main)
target_link_libraries(fuzz_main PUBLIC test_support)
if(TILESIFT_SANITIZE MATCHES fuzzer)
    add_executable(tilesift-fuzz)
    target_link_libraries(tilesift-fuzz PRIVATE fuzz_main -fsanitize=fuzzer)
endif()

# cli/ and python/ use the program and the package as a user would; project/ checks the tree, the tools and installing.
set(groups cli project)
set(environment OMP_WAIT_POLICY=passive "TILESIFT=$<TARGET_FILE:tilesift>" "TILESIFT_BUILD=${PROJECT_BINARY_DIR}" "TILESIFT_SANITIZE=${TILESIFT_SANITIZE}")
if(TILESIFT_PYTHON)
    list(APPEND groups python)
    list(APPEND environment "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
    if(TILESIFT_SANITIZE MATCHES address)
        # Python itself has no sanitizer, and does not free everything as it exits.
        execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libasan.so OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
        set(python_environment "LD_PRELOAD=${runtime}" ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc)
    endif()
endif()
foreach(group IN LISTS groups)
    file(GLOB scripts CONFIGURE_DEPENDS ${group}/test_*.py)
    foreach(script IN LISTS scripts)
        get_filename_component(name "${script}" NAME_WE)
        string(REPLACE "test_" "${group}." label ${name})
        add_test(NAME ${label} COMMAND Python3::Interpreter -B -m unittest ${group}.${name}
                 WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
        set_tests_properties(${label} PROPERTIES TIMEOUT 900 LABELS ${group} ENVIRONMENT "${environment};${${group}_environment}")
    endforeach()
endforeach()
