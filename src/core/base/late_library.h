/* A shared library that is loaded when a run first needs it. With those that it brings along, it would
 * otherwise add milliseconds and much address space to every run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    size_t offset; /* of its pointer, in the caller's struct of functions */
} late_function;

typedef struct {
    const char *file;
    const late_function *functions; /* ends in one with no name */
    void *pointers;
    bool is_loaded;
} late_library;

/* Returns NULL, or else why it cannot be loaded. Any thread may call it. */
const char *late_library_load(late_library *self);
