enable_language(CXX)
find_package(benchmark REQUIRED)

# The programs that a user would write, at the optimisation that a user would ask for.
add_library(plain_programs STATIC plain/scorer.c plain/darts.c)
add_executable(tilesift-plain plain/main.c)
target_link_libraries(tilesift-plain PRIVATE plain_programs)
target_compile_options(plain_programs PRIVATE -O2)

file(GLOB case_sources CONFIGURE_DEPENDS *.cpp *.c)
add_executable(tilesift-bench ${case_sources})
target_compile_features(tilesift-bench PRIVATE cxx_std_17)
target_link_libraries(tilesift-bench PRIVATE tilesift_core plain_programs benchmark::benchmark)

foreach(target plain_programs tilesift-plain tilesift-bench)
    tilesift_compile_settings(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()
