# Finds the libraries, names all that are missing at once, and gathers them as tilesift_dependencies.
# TILESIFT_LIBRARIES has their paths, and TILESIFT_LIBRARY_FLAGS their names for those who link the installed archive.

add_library(tilesift_dependencies INTERFACE)
set(missing "")
set(TILESIFT_LIBRARIES "")
set(TILESIFT_LIBRARY_FLAGS "")

macro(tilesift_need library header package)
    find_path(TILESIFT_${library}_INCLUDE_DIR ${header})
    find_library(TILESIFT_${library}_LIBRARY ${library})
    if(TILESIFT_${library}_INCLUDE_DIR AND TILESIFT_${library}_LIBRARY)
        target_include_directories(tilesift_dependencies SYSTEM INTERFACE "${TILESIFT_${library}_INCLUDE_DIR}")
        list(APPEND TILESIFT_LIBRARIES "${TILESIFT_${library}_LIBRARY}")
        list(APPEND TILESIFT_LIBRARY_FLAGS -l${library})
    else()
        list(APPEND missing ${package})
    endif()
endmacro()

tilesift_need(zstd zstd.h libzstd-dev)
tilesift_need(z zlib.h zlib1g-dev)
tilesift_need(utf8proc utf8proc.h libutf8proc-dev)
tilesift_need(jansson jansson.h libjansson-dev)
tilesift_need(gmp gmp.h libgmp-dev)

find_package(OpenMP COMPONENTS C)
if(NOT OpenMP_C_FOUND)
    list(APPEND missing libomp-dev)
endif()

if(missing)
    list(JOIN missing " " missing)
    message(FATAL_ERROR "Some libraries are missing. Debian and Ubuntu call them: ${missing}")
endif()
target_link_libraries(tilesift_dependencies INTERFACE ${TILESIFT_LIBRARIES} OpenMP::OpenMP_C -pthread)
list(APPEND TILESIFT_LIBRARIES ${OpenMP_C_LIBRARIES} -pthread)
if(OpenMP_omp_LIBRARY)
    # Clang's flag for its runtime means nothing to gcc.
    get_filename_component(runtime_folder "${OpenMP_omp_LIBRARY}" DIRECTORY)
    list(APPEND TILESIFT_LIBRARY_FLAGS "-L${runtime_folder}" -lomp -pthread)
else()
    list(APPEND TILESIFT_LIBRARY_FLAGS ${OpenMP_C_FLAGS} -pthread)
endif()
