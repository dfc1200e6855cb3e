# Lays the package out in python/tilesift, where the tests import it and setup.py finds its extension.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
set(package "${PROJECT_BINARY_DIR}/python/tilesift")

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
Python3_add_library(tilesift_python MODULE ${sources})
tilesift_compile_settings(tilesift_python)
target_link_libraries(tilesift_python PRIVATE tilesift_commands)
# The host may have loaded another libtilesift.
target_link_options(tilesift_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(tilesift_python PROPERTIES OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY "${package}")

file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/tilesift" tilesift/*.py)
foreach(module IN LISTS modules)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/tilesift/${module}" "${package}/${module}" SYMBOLIC COPY_ON_ERROR)
endforeach()
