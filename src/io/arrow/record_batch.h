/* Some rows of a report in Arrow's layout: they are filled column by column, and then handed over. */
#pragma once

#include <stdatomic.h>

#include "core/base/numeral.h"
#include "io/arrow/string_arrays.h"

typedef enum {
    FIELD_NUMBER,  /* int64_t, negative for null */
    FIELD_INTEGER, /* int64_t, or NULL_BITS */
    FIELD_REAL,    /* double, or NULL_BITS */
    FIELD_TEXT,
    FIELD_DIGITS, /* text, which is null where it is empty */
    FIELD_SOURCE  /* text that is not filled, as it is the batch's `source` */
} field_type;

/* The lowest integer, and a negative zero. */
#define NULL_BITS (UINT64_C(1) << 63)

static inline bool field_has_numbers(field_type type) {
    return type <= FIELD_REAL;
}

typedef struct {
    const char *name; /* valid UTF-8 */
    field_type type;
    bool is_from_input; /* so its text keeps its line ends */
    decimal_mark mark;  /* for its cells that are known to be numbers */
} schema_field;

typedef struct {
    schema_field *fields;
    size_t count;
} record_layout;

/* The schema has its own copy of the names. Returns false if memory ran out. */
bool record_layout_export(const record_layout *self, struct ArrowSchema *out);

typedef struct {
    field_type type;
    buffer values; /* the numbers; or for text, int32_t offsets that start with a 0 */
    buffer bytes;
    buffer validity;
    const void *buffers[3];
    struct ArrowArray array;
} record_column;

typedef struct {
    size_t rows;
    string_slice source; /* if the rows are of a caller's words; its nulls are nulls in every column */
    bool is_sealed;
    atomic_size_t users; /* a reader may move any column out, and release it later */
    struct ArrowArray **children;
    size_t column_count;
    record_column columns[];
} record_batch;

/* It has room for that many rows of numbers and short text. NULL if memory ran out. */
record_batch *record_batch_new(const record_layout *layout, size_t expected_rows);
/* Accepts NULL. */
void record_batch_free(record_batch *self);

/* For batches that have no source. A failure shows when it is sealed. */
void record_batch_append(record_batch *self, const record_batch *added);
/* Finds the nulls, once all rows are there. Fails if filling ran out of memory. */
bool record_batch_seal(record_batch *self, tilesift_error *error);
/* `out` becomes the owner of a sealed batch. */
void record_batch_export(record_batch *self, struct ArrowArray *out);
