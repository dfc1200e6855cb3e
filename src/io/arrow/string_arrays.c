#include "io/arrow/string_arrays.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "io/arrow/arrow_cell.h"

typedef enum { STRINGS, LARGE_STRINGS, STRING_VIEWS, ONLY_NULLS, FORMAT_COUNT } string_format;

/* An array's buffers. Views have any number of the last. */
enum { VALIDITY, OFFSETS_OR_VIEWS, BYTES };

struct string_arrays {
    atomic_size_t users;
    string_format format;
    uint64_t item_count;
    size_t count;
    struct ArrowArray arrays[];
};

static string_format find_format(const char *format) {
    static const char *const names[FORMAT_COUNT] = {"u", "U", "vu", "n"};
    string_format found = STRINGS;
    while (found < FORMAT_COUNT && strcmp(format, names[found]) != 0)
        found++;
    return found;
}

bool string_format_is_known(const char *format) {
    return find_format(format) < FORMAT_COUNT;
}

static void release_all(struct ArrowArray *arrays, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (arrays[i].release != NULL)
            arrays[i].release(&arrays[i]);
}

static bool check_arrays(const char *format, const struct ArrowArray *arrays, size_t count,
                         tilesift_error *error) {
    if (!string_format_is_known(format))
        return error_argument(error, "words must be Arrow strings, and these have the format '%s'", format);
    for (size_t i = 0; i < count; i++)
        if (arrays[i].release == NULL || arrays[i].length < 0 || arrays[i].offset < 0 ||
            (find_format(format) != ONLY_NULLS && arrays[i].n_buffers <= BYTES))
            return error_argument(error, "array %zu of the words is released, or is not of the format '%s'",
                                  i + 1, format);
    return true;
}

bool string_arrays_new(const char *format, struct ArrowArray *arrays, size_t count, string_arrays **made,
                       tilesift_error *error) {
    bool is_valid = check_arrays(format, arrays, count, error);
    string_arrays *self = *made = is_valid ? calloc(1, sizeof *self + count * sizeof *arrays) : NULL;
    if (self == NULL) {
        release_all(arrays, count);
        return is_valid && error_memory(error);
    }
    atomic_init(&self->users, 1);
    self->format = find_format(format);
    for (; self->count < count; arrays++) {
        self->item_count += (uint64_t)arrays->length;
        self->arrays[self->count++] = *arrays;
        arrays->release = NULL;
    }
    return true;
}

string_arrays *string_arrays_share(string_arrays *self) {
    atomic_fetch_add(&self->users, 1);
    return self;
}

void string_arrays_release(string_arrays *self) {
    if (self == NULL || atomic_fetch_sub(&self->users, 1) > 1)
        return;
    release_all(self->arrays, self->count);
    free(self);
}

uint64_t string_arrays_count(const string_arrays *self) {
    return self->item_count;
}

void string_arrays_advance(const string_arrays *self, size_t max_count, string_range *range) {
    range->items_before += range->count;
    range->first += range->count;
    for (; range->array < self->count && range->first == (size_t)self->arrays[range->array].length;
         range->first = 0)
        range->array++;
    range->count = range->array < self->count
                       ? MIN(max_count, (size_t)self->arrays[range->array].length - range->first)
                       : 0;
}

/* `bits` is NULL if every item is null. */
static bool copy_validity(string_slice *self, const uint8_t *bits, size_t first) {
    size_t size = (self->count + 7) / 8;
    if (!buffer_reserve(&self->validity, size))
        return false;
    uint8_t *to = memset(self->validity.data, 0, size);
    self->validity.size = size;
    self->null_count = self->count;
    for (size_t i = 0; bits != NULL && i < size; i++) {
        const uint8_t *from = bits + first / 8 + i;
        size_t items = MIN(self->count - 8 * i, 8);
        unsigned pair = from[0] | (first % 8 + items > 8 ? (unsigned)from[1] << 8 : 0);
        to[i] = (uint8_t)(pair >> first % 8 & ((1U << items) - 1));
        self->null_count -= (size_t)__builtin_popcount(to[i]);
    }
    return true;
}

static bool fail_as_too_long(tilesift_error *error) {
    return error_argument(error, "some of the words are over 2 GiB long together; give one word an item");
}

static bool narrow_offsets(string_slice *self, const int64_t *wide, int32_t *offsets, tilesift_error *error) {
    if (wide[self->count] - wide[0] > INT32_MAX)
        return fail_as_too_long(error);
    self->bytes += wide[0];
    for (size_t i = 0; i <= self->count; i++)
        offsets[i] = (int32_t)(wide[i] - wide[0]);
    return true;
}

/* A null's view may point anywhere, so it is not followed. */
static bool join_views(string_slice *self, const struct ArrowArray *array, size_t first, int32_t *offsets,
                       tilesift_error *error) {
    buffer *joined = &self->own_bytes;
    offsets[0] = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (!string_slice_is_null(self, i)) {
            const string_view *view = (const string_view *)array->buffers[OFFSETS_OR_VIEWS] + first + i;
            text item = {view->bytes, (size_t)view->size};
            if (item.size > sizeof view->bytes)
                item.data = (const char *)array->buffers[BYTES + view->apart.buffer] + view->apart.offset;
            if (joined->size + item.size > INT32_MAX)
                return fail_as_too_long(error);
            buffer_append_padded(joined, item, sizeof view->bytes);
        }
        offsets[i + 1] = (int32_t)joined->size;
    }
    self->readable = buffer_text(joined);
    self->bytes = self->readable.data;
    return buffer_check(joined, error);
}

static void find_bytes(string_slice *self, const struct ArrowArray *array, int64_t start, int64_t end) {
    self->bytes = array->buffers[BYTES] != NULL ? array->buffers[BYTES] : "";
    self->readable = text_between(self->bytes + start, self->bytes + end);
}

bool string_slice_take(string_slice *self, string_arrays *arrays, string_range range, tilesift_error *error) {
    const struct ArrowArray *array = &arrays->arrays[range.array];
    size_t first = (size_t)array->offset + range.first;
    self->arrays = string_arrays_share(arrays);
    self->count = range.count;
    const uint8_t *validity = arrays->format != ONLY_NULLS ? array->buffers[VALIDITY] : NULL;
    if ((arrays->format == ONLY_NULLS || (validity != NULL && array->null_count != 0)) &&
        !copy_validity(self, validity, first))
        return error_memory(error);
    if (arrays->format == STRINGS) {
        const int32_t *all = array->buffers[OFFSETS_OR_VIEWS];
        find_bytes(self, array, all[array->offset], all[array->offset + array->length]);
        self->offsets = all + first;
        return true;
    }
    if (!buffer_reserve(&self->own_offsets, (range.count + 1) * sizeof(int32_t)))
        return error_memory(error);
    int32_t *offsets = BUFFER_ITEMS(int32_t, &self->own_offsets);
    self->offsets = offsets;
    if (arrays->format != LARGE_STRINGS)
        return join_views(self, array, first, offsets, error);
    const int64_t *all = array->buffers[OFFSETS_OR_VIEWS];
    find_bytes(self, array, all[array->offset], all[array->offset + array->length]);
    return narrow_offsets(self, all + first, offsets, error);
}

void string_slice_free(string_slice *self) {
    string_arrays_release(self->arrays);
    buffer_free(&self->validity);
    buffer_free(&self->own_offsets);
    buffer_free(&self->own_bytes);
    *self = (string_slice){0};
}
