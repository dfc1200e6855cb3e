/* Filling the caller's error. Each function returns false, so that `return error_...(...)` fails a call. */
#pragma once

#include <stdarg.h>
#include <string.h>

#include "tilesift/common.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Formats a message in which nothing can act on a terminal, cut short if need be. A bidirectional control is
 * shown as its code point, such as <U+202E>. */
PRINTF_LIKE(3, 0) void message_format(char *message, size_t capacity, const char *format, va_list arguments);
/* Turns those code points back, in a name that was pasted from a message. */
void message_restore_controls(char *pasted);

PRINTF_LIKE(3, 4) void error_fill(tilesift_error *error, tilesift_status status, const char *format, ...);
/* Adds a line, such as an offer of options, under the message. One that does not fit whole is left out. This
 * is the only way to a line end: in an argument of any format here, one becomes U+FFFD. */
PRINTF_LIKE(2, 3) void error_append_line(tilesift_error *error, const char *format, ...);
/* Puts "FILE:LINE: " before the message, and keeps its lines. Line 0 is left out. */
void error_locate(tilesift_error *error, const char *file, uint64_t line);
void error_fill_from_errno(tilesift_error *error, const char *file, const char *action);

/* Macros, so that compilers and analysers see the false. */
#define error_set(error, status, ...) (error_fill(error, status, __VA_ARGS__), error_failed())
#define error_argument(error, ...) error_set(error, TILESIFT_BAD_ARGUMENT, __VA_ARGS__)
#define error_input(error, file, line, ...)                                                                  \
    (error_fill(error, TILESIFT_BAD_INPUT, __VA_ARGS__), error_locate(error, file, line), error_failed())

static inline bool error_failed(void) {
    return false;
}

/* "FILE: cannot ACTION: " and the cause that errno gives. */
static inline bool error_system(tilesift_error *error, const char *file, const char *action) {
    error_fill_from_errno(error, file, action);
    return false;
}

#define OUT_OF_MEMORY "out of memory"

static inline bool error_memory(tilesift_error *error) {
    return error_set(error, TILESIFT_NO_MEMORY, OUT_OF_MEMORY);
}

static inline bool error_memory_with_remedy(tilesift_error *error) {
    return error_set(error, TILESIFT_NO_MEMORY,
                     OUT_OF_MEMORY
                     "; raise the limit on it (ulimit -v, or the job's), or use fewer threads with -T");
}

static inline bool error_memory_for(tilesift_error *error, const char *file) {
    error_memory_with_remedy(error);
    error_locate(error, file, 0);
    return false;
}

/* Whether it is as error_memory left it, so that a caller who knows more should say more. */
static inline bool error_lacks_remedy_for_memory(const tilesift_error *error) {
    return error->status == TILESIFT_NO_MEMORY && strcmp(error->message, OUT_OF_MEMORY) == 0;
}

/* Gives a place to an error that was raised without one. */
static inline bool error_at(tilesift_error *error, const char *file, uint64_t line) {
    error_locate(error, file, line);
    return false;
}

static inline tilesift_status error_status(bool succeeded, const tilesift_error *error) {
    return succeeded ? TILESIFT_OK : error->status;
}
