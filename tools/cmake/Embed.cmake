# Compiles corpora/KIND/*.EXTENSION into a target, as the arrays that src/base/embedded.h declares.

function(tilesift_embed target kind extension)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/corpora/${kind}/*.${extension}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(names "")
    set(contents "")
    foreach(file IN LISTS files)
        get_filename_component(name "${file}" NAME_WE)
        file(READ "${file}" bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND names "\"${name}\", ")
        string(APPEND contents "\"${bytes}\",\n")
    endforeach()
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/embedded_${kind}.c")
    file(CONFIGURE OUTPUT "${generated}" @ONLY CONTENT [[
#include "base/embedded.h"
const char *const embedded_@kind@_names[] = {@names@0};
const char *const embedded_@kind@_contents[] = {@contents@};
]])
    target_sources(${target} PRIVATE "${generated}")
endfunction()
