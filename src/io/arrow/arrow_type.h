/* An Arrow schema, parsed once, so that its cells can be read without looking at format strings. */
#pragma once

#include "core/base/arena.h"
#include "core/base/error.h"
#include "tilesift/arrow.h"

typedef enum {
    LAYOUT_UNKNOWN, /* a union, runs, or a type that holds one */
    LAYOUT_NULLS,
    LAYOUT_BITS,
    LAYOUT_FIXED,
    LAYOUT_BYTES,
    LAYOUT_VIEWS,
    LAYOUT_DICTIONARY, /* this and the rest have children */
    LAYOUT_LIST,
    LAYOUT_LIST_VIEW,
    LAYOUT_FIXED_LIST,
    LAYOUT_STRUCT
} arrow_layout;

typedef enum {
    MEANS_BYTES, /* or nothing more than the layout says */
    MEANS_TEXT,
    MEANS_SIGNED,
    MEANS_UNSIGNED,
    MEANS_FLOAT,
    MEANS_DECIMAL,
    MEANS_DURATION,
    MEANS_DATE,
    MEANS_TIME,
    MEANS_TIMESTAMP
} arrow_meaning;

typedef struct arrow_type {
    const struct ArrowSchema *schema; /* borrowed */
    arrow_layout layout;
    arrow_meaning meaning;
    size_t width; /* in bytes, of a value, an offset or an index; of a fixed list, in items */
    int scale;    /* the digits after the point, of a decimal or of seconds */
    size_t child_count;
    struct arrow_type *children; /* a dictionary's only child is its values */
} arrow_type;

/* How many an array has. One of views has more, for the bytes of its longer items. */
size_t arrow_layout_buffers(arrow_layout layout);

/* Returns false if memory ran out. */
bool arrow_type_parse(arrow_type *self, const struct ArrowSchema *schema, arena *storage);
bool arrow_type_equals(const arrow_type *left, const arrow_type *right);
/* Whether an array has the buffers and children of the type. What they hold is not checked. */
bool arrow_type_fits(const arrow_type *self, const struct ArrowArray *array);

/* The type of the values, behind any dictionary. */
static inline const arrow_type *arrow_type_decoded(const arrow_type *self) {
    while (self->layout == LAYOUT_DICTIONARY)
        self = self->children;
    return self;
}

/* Of a decoded type. */
static inline bool arrow_type_is_number(const arrow_type *self) {
    return self->meaning >= MEANS_SIGNED && self->meaning <= MEANS_DURATION;
}

static inline const char *arrow_type_name(const arrow_type *self) {
    return self->schema->name != NULL ? self->schema->name : "";
}

static inline const struct ArrowArray *arrow_child_array(const arrow_type *type,
                                                         const struct ArrowArray *array, size_t child) {
    return type->layout == LAYOUT_DICTIONARY ? array->dictionary : array->children[child];
}
