/* One value of a caller's Arrow array, of any type. */
#pragma once

#include "io/arrow/arrow_type.h"

typedef struct {
    const arrow_type *type;
    const struct ArrowArray *array;
    size_t place; /* in the buffers, so with the array's offset */
} arrow_cell;

/* An item of an array of views. */
typedef struct {
    int32_t size;
    union {
        char bytes[12]; /* if they fit */
        struct {
            char start[4];
            int32_t buffer;
            int32_t offset;
        } apart;
    };
} string_view;

static inline arrow_cell arrow_cell_at(const arrow_type *type, const struct ArrowArray *array, size_t index) {
    return (arrow_cell){type, array, (size_t)array->offset + index};
}

/* Of a struct, `index` is its own place. Of a list, it is one of its items, and of a dictionary its integer.
 */
static inline arrow_cell arrow_cell_child(arrow_cell self, size_t child, size_t index) {
    return arrow_cell_at(&self.type->children[child], arrow_child_array(self.type, self.array, child), index);
}

static inline bool arrow_bit(const void *bits, size_t place) {
    return ((const uint8_t *)bits)[place / 8] >> place % 8 & 1;
}

static inline bool arrow_cell_is_null(arrow_cell self) {
    return self.type->layout == LAYOUT_NULLS ||
           (self.array->null_count != 0 && self.array->buffers[0] != NULL &&
            !arrow_bit(self.array->buffers[0], self.place));
}

/* Follows any dictionary. Returns false for a null. */
bool arrow_cell_decode(arrow_cell *self);

/* The rest are for a cell that is not null. An unsigned integer of 64 bits comes as its bits. */
int64_t arrow_cell_integer(arrow_cell self);
double arrow_cell_float(arrow_cell self);
/* Of a string, or of any value of a fixed width. */
text arrow_cell_bytes(arrow_cell self);
/* Of any kind of list. Returns how many there are. */
size_t arrow_cell_items(arrow_cell self, size_t *first);
