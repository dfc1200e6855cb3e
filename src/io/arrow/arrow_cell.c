#include "io/arrow/arrow_cell.h"

#include <math.h>

/* Arrow does not promise that a buffer is aligned. */
#define ITEM(type, items, place)                                                                             \
    (*(type *)memcpy(&(type){0}, (const char *)(items) + (place) * sizeof(type), sizeof(type)))

static size_t offset_at(arrow_cell self, size_t buffer, size_t place) {
    const void *offsets = self.array->buffers[buffer];
    return (size_t)(self.type->width == 4 ? ITEM(int32_t, offsets, place) : ITEM(int64_t, offsets, place));
}

bool arrow_cell_decode(arrow_cell *self) {
    while (!arrow_cell_is_null(*self)) {
        if (self->type->layout != LAYOUT_DICTIONARY)
            return true;
        *self = arrow_cell_child(*self, 0, (size_t)arrow_cell_integer(*self));
    }
    return false;
}

int64_t arrow_cell_integer(arrow_cell self) {
    const void *items = self.array->buffers[1];
    bool is_unsigned = self.type->meaning == MEANS_UNSIGNED;
    switch (self.type->width) {
    case 0:
        return arrow_bit(items, self.place);
    case 1:
        return is_unsigned ? (int64_t)ITEM(uint8_t, items, self.place)
                           : (int64_t)ITEM(int8_t, items, self.place);
    case 2:
        return is_unsigned ? (int64_t)ITEM(uint16_t, items, self.place) : ITEM(int16_t, items, self.place);
    case 4:
        return is_unsigned ? (int64_t)ITEM(uint32_t, items, self.place) : ITEM(int32_t, items, self.place);
    default:
        return ITEM(int64_t, items, self.place);
    }
}

static double half_to_double(uint16_t bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent == 31  ? (fraction == 0 ? (double)INFINITY : (double)NAN)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

double arrow_cell_float(arrow_cell self) {
    const void *items = self.array->buffers[1];
    return self.type->width == 8   ? ITEM(double, items, self.place)
           : self.type->width == 4 ? (double)ITEM(float, items, self.place)
                                   : half_to_double(ITEM(uint16_t, items, self.place));
}

text arrow_cell_bytes(arrow_cell self) {
    const char *const *buffers = (const char *const *)self.array->buffers;
    size_t width = self.type->width;
    if (self.type->layout == LAYOUT_BYTES) {
        size_t start = offset_at(self, 1, self.place);
        size_t size = offset_at(self, 1, self.place + 1) - start;
        return (text){size > 0 ? buffers[2] + start : "", size};
    }
    const char *item = width > 0 ? buffers[1] + self.place * width : "";
    if (self.type->layout != LAYOUT_VIEWS)
        return (text){item, width};
    string_view view = ITEM(string_view, item, 0);
    return (text){(size_t)view.size <= sizeof view.bytes ? item + offsetof(string_view, bytes)
                                                         : buffers[2 + view.apart.buffer] + view.apart.offset,
                  (size_t)view.size};
}

size_t arrow_cell_items(arrow_cell self, size_t *first) {
    if (self.type->layout == LAYOUT_FIXED_LIST) {
        *first = self.place * self.type->width;
        return self.type->width;
    }
    *first = offset_at(self, 1, self.place);
    return self.type->layout == LAYOUT_LIST_VIEW ? offset_at(self, 2, self.place)
                                                 : offset_at(self, 1, self.place + 1) - *first;
}
