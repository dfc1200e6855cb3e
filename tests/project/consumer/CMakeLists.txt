cmake_minimum_required(VERSION 3.18)
project(consumer C)

if(TILESIFT_SOURCE)
    add_subdirectory("${TILESIFT_SOURCE}" tilesift)
else()
    # A later release must satisfy a request for an earlier one.
    find_package(tilesift 1.0 REQUIRED)
endif()

foreach(library tilesift static)
    add_executable(with-${library} consumer.c)
    target_link_libraries(with-${library} PRIVATE tilesift::${library})
endforeach()
