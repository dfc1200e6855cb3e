# The library's objects, with their private headers. The program, tests and benchmarks link this.
add_library(tilesift_core STATIC)
tilesift_compile_settings(tilesift_core)
target_link_libraries(tilesift_core PUBLIC tilesift_dependencies)
target_compile_definitions(tilesift_core PRIVATE TILESIFT_VERSION_TEXT="${PROJECT_VERSION}")

set(vector_sources lists/scan.c score/kernel.c report/plain_rows.c)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
list(FILTER sources EXCLUDE REGEX "^cli/")
list(REMOVE_ITEM sources ${vector_sources})
target_sources(tilesift_core PRIVATE ${sources})
tilesift_add_vector_code(tilesift_core ${vector_sources})
tilesift_embed(tilesift_core tilesets csv)

file(GLOB program_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(tilesift ${program_sources})
tilesift_compile_settings(tilesift)
target_link_libraries(tilesift PRIVATE tilesift_core)
set_target_properties(tilesift PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
