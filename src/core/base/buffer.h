/* A growing run of bytes, padded so that vector code may read and write a little past its end. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

enum { BUFFER_PADDING = 256 };

/* Zeroed, it is empty. A failed allocation sets `failed` and later appends do nothing, so that a run of
 * them needs one check at its end. */
typedef struct {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} buffer;

bool buffer_grow(buffer *self, size_t more);
void buffer_free(buffer *self);

/* Makes room for `more` bytes after the present ones. */
static inline bool buffer_reserve(buffer *self, size_t more) {
    return (self->data != NULL && !self->failed && more <= self->capacity - self->size) ||
           (buffer_grow(self, more) && self->data != NULL);
}

static inline char *buffer_end(const buffer *self) {
    return self->data + self->size;
}

static inline text buffer_text(const buffer *self) {
    return (text){self->data ? self->data : "", self->size};
}

static inline void buffer_append(buffer *self, const void *bytes, size_t size) {
    if (size > 0 && buffer_reserve(self, size)) {
        memcpy(buffer_end(self), bytes, size);
        self->size += size;
    }
}

/* Quicker, where `width` is a small constant and that many bytes may be read. */
static inline void buffer_append_padded(buffer *self, text value, size_t width) {
    if (value.size > width) {
        buffer_append(self, value.data, value.size);
    } else if (buffer_reserve(self, value.size)) {
        memcpy(buffer_end(self), value.data, width);
        self->size += value.size;
    }
}

static inline void buffer_append_text(buffer *self, text value) {
    buffer_append(self, value.data, value.size);
}

static inline void buffer_append_string(buffer *self, const char *string) {
    buffer_append(self, string, strlen(string));
}

static inline void buffer_append_byte(buffer *self, char byte) {
    buffer_append(self, &byte, 1);
}

static inline bool buffer_check(const buffer *self, tilesift_error *error) {
    return !self->failed || error_memory(error);
}

static inline void buffer_swap(buffer *left, buffer *right) {
    buffer held = *left;
    *left = *right;
    *right = held;
}

/* The bytes with a NUL after them, valid until the next change; "" if memory ran out. */
const char *buffer_string(buffer *self);
void buffer_append_repeated(buffer *self, const char *string, size_t times);
void buffer_append_character(buffer *self, int32_t character);
/* As U+00E9. */
void buffer_append_code_point(buffer *self, int32_t character);
void buffer_append_number(buffer *self, uint64_t number);
/* For people: 1,234,567. */
void buffer_append_grouped(buffer *self, uint64_t number);
/* part / whole, with `decimals` digits after a full stop, whatever the locale. */
void buffer_append_quotient(buffer *self, double part, uint64_t whole, int decimals);
/* The same in exact arithmetic, with halves rounded up. Both numbers are below 2^63, and so is the result
 * without its full stop. */
void buffer_append_ratio(buffer *self, uint64_t part, uint64_t whole, unsigned decimals);
/* The same for 100 * part / whole. */
void buffer_append_percentage(buffer *self, uint64_t part, uint64_t whole, unsigned decimals);
PRINTF_LIKE(2, 3) void buffer_printf(buffer *self, const char *format, ...);
/* Drops the first `size` bytes. */
void buffer_consume(buffer *self, size_t size);
/* Appends, and may forget all but the last `max_size` bytes. */
void buffer_append_latest(buffer *self, text added, size_t max_size);

/* A buffer also serves as a growing array of any type. */
#define BUFFER_ITEMS(type, self) ((type *)(void *)(self)->data)
#define BUFFER_COUNT(type, self) ((self)->size / sizeof(type))
