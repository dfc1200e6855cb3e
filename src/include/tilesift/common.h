/* What every part of libtilesift shares: errors, versions, and control over long calls.
 *
 * Rules that hold throughout:
 * - The library keeps no state outside its handles, never exits, and writes only to the given outputs and,
 * for a large sort or a pipe that it must read twice, to a nameless file in TMPDIR.
 * - A pointer must not be NULL unless its comment allows it. A call keeps none of its arguments.
 * - Text is UTF-8.
 * - A path may be "-" for standard input or output. These are used directly, so flush stdout first. An output
 *   file appears whole or not at all, and is compressed if its name ends in ".zst" or ".gz".
 * - Start an options struct from its _INIT macro, and set members by name.
 * - A function that takes a const handle may be called on it from many threads at once.
 * - A process may fork between calls. A call has OpenMP threads of its own, and leaves the caller's alone. */
#ifndef TILESIFT_COMMON_H
#define TILESIFT_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TILESIFT_API extern "C" __attribute__((visibility("default")))
#else
#define TILESIFT_API __attribute__((visibility("default")))
#endif

/* For the _INIT macros: the members that are set have these values, and the rest are 0, false or NULL. C++
 * gets a lambda, as it has designated initialisers only from C++20, and warns of the members left out. */
#ifdef __cplusplus
#define TILESIFT_SET(member, value) tilesift_defaults.member = (value);
#define TILESIFT_DEFAULTS(type, settings)                                                                    \
    ([] {                                                                                                    \
        type tilesift_defaults = {};                                                                         \
        settings return tilesift_defaults;                                                                   \
    }())
#else
#define TILESIFT_SET(member, value) .member = (value),
#define TILESIFT_DEFAULTS(type, settings)                                                                    \
    { settings }
#endif

typedef enum tilesift_status {
    TILESIFT_OK = 0,
    TILESIFT_NEGATIVE = 1,     /* The call did its work and the answer is no; the message says why. */
    TILESIFT_BAD_ARGUMENT = 2, /* An option or name is wrong. */
    TILESIFT_BAD_INPUT = 3,    /* A file's content is wrong or damaged. */
    TILESIFT_SYSTEM_ERROR = 4, /* A file could not be opened, read or written. */
    TILESIFT_NO_MEMORY = 5,
    TILESIFT_OUTPUT_CLOSED = 6, /* A pipe's reader has gone. Seen only if SIGPIPE is ignored. */
    TILESIFT_CANCELLED = 7
} tilesift_status;

/* Filled by a call that does not return TILESIFT_OK. It is the caller's, and must not be NULL. */
typedef struct tilesift_error {
    tilesift_status status;
    /* "FILE:LINE: cause; remedy", safe to show on a terminal. Further lines offer options that settle it. */
    char message[4092];
} tilesift_error;

/* How a long call runs. NULL stands for the defaults. */
typedef struct tilesift_run_options {
    /* Up to 256 are used. 0 follows OMP_NUM_THREADS, or else the affinity capped by the cgroup quota. */
    int threads;
    /* Passed to the callbacks. Each may be NULL, and may be called on any of the call's threads. */
    void *context;
    /* A line that starts with "note: " or "warning: ". Never runs at the same time as `progress`. */
    void (*notice)(void *context, const char *message);
    /* Work done so far, in bytes of input or rows of output. `total` is 0 if it is not known. */
    void (*progress)(void *context, uint64_t done, uint64_t total);
    /* Polled often, from several threads at once, the caller's among them. True ends the call with
     * TILESIFT_CANCELLED. */
    bool (*cancelled)(void *context);
    /* The error of an input that the call skips, such as an unreadable record. If this is NULL, `notice` gets
     * it as a warning. Never runs at the same time as `notice` or `progress`. */
    void (*skipped)(void *context, const char *message);
} tilesift_run_options;

#define TILESIFT_RUN_OPTIONS_INIT TILESIFT_DEFAULTS(tilesift_run_options, TILESIFT_SET(threads, 0))

/* The library's version as "MAJOR.MINOR.PATCH", in static storage. */
TILESIFT_API const char *tilesift_version(void);

#endif
