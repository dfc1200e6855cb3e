cmake_minimum_required(VERSION 3.19)
project(tilesift VERSION 1.1.0 LANGUAGES C DESCRIPTION "Scores word lists against a bag of tiles")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

option(TILESIFT_INSTALL "Build the program and its man page by default, and make rules to install everything" ${top_level})
option(TILESIFT_TESTS "Build the tests (needs cmocka and Python)" OFF)
option(TILESIFT_BENCHMARKS "Build the benchmarks (needs C++ and Google Benchmark)" OFF)
option(TILESIFT_USE_ISAL "Decode gzip with ISA-L, if it is found" ON)
option(TILESIFT_WERROR "Treat warnings as errors" OFF)
set(TILESIFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/tools/cmake")
include(CompilerSettings)
include(Dependencies)
include(Embed)
include(VectorCode)

add_subdirectory(src)

if(top_level AND TILESIFT_INSTALL)
    include(Package)
endif()
if(TILESIFT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TILESIFT_BENCHMARKS)
    add_subdirectory(bench)
endif()
