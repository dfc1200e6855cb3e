/* cmocka, and what most tests need besides: seeded random numbers, scratch files and guard pages. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "core/base/buffer.h"

/* cmocka's own assertions are not known to stop, which misleads the static analyser. */
#define require(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fail_msg("%s", #condition);                                                                      \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)
#define assert_succeeds(condition, error)                                                                    \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fail_msg("%s", (error).message);                                                                 \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)
#define assert_ok(status, error) assert_succeeds((status) == TILESIFT_OK, error)

void assert_contains(const char *whole, const char *part);
/* Shows the first line that differs. */
void assert_same_text(text got, text wanted);

/* A number below `limit`. */
unsigned random_below(uint64_t *seed, size_t limit);

/* A group's set-up and tear-down: its tests run in a new, empty folder. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
/* Returns `path`. */
const char *write_file(const char *path, text content);
void read_file(const char *path, buffer *content);

/* Memory that cannot be read before its start or, if `at_end`, after its end. */
typedef struct {
    char *data;
    char *mapping;
    size_t mapping_size;
} guarded;

guarded guarded_new(size_t size, bool at_end);
void guarded_free(guarded *self);
