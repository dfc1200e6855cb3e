#include "core/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/number.h"
#include "core/base/utf8.h"

bool buffer_grow(buffer *self, size_t more) {
    enum { MIN_CAPACITY = 64 };
    if (self->failed || more > SIZE_MAX / 4 - self->size) {
        self->failed = true;
        return false;
    }
    size_t capacity = self->capacity + self->capacity / 2 + MIN_CAPACITY;
    if (capacity < self->size + more)
        capacity = self->size + more;
    char *data = realloc(self->data, capacity + BUFFER_PADDING);
    if (data == NULL) {
        self->failed = true;
        return false;
    }
    self->data = data;
    self->capacity = capacity;
    return true;
}

void buffer_free(buffer *self) {
    free(self->data);
    *self = (buffer){0};
}

const char *buffer_string(buffer *self) {
    if (!buffer_reserve(self, 0))
        return "";
    *buffer_end(self) = '\0';
    return self->data;
}

void buffer_append_repeated(buffer *self, const char *string, size_t times) {
    for (size_t i = 0; i < times; i++)
        buffer_append_string(self, string);
}

void buffer_append_character(buffer *self, int32_t character) {
    if (buffer_reserve(self, UTF8_MAX_BYTES))
        self->size += utf8_encode(character, buffer_end(self));
}

void buffer_append_code_point(buffer *self, int32_t character) {
    buffer_append_string(self, "U+");
    for (int digits = character > 0xFFFFF ? 6 : character > 0xFFFF ? 5 : 4; digits-- > 0;)
        buffer_append_byte(self, "0123456789ABCDEF"[character >> 4 * digits & 0xF]);
}

void buffer_append_number(buffer *self, uint64_t number) {
    if (buffer_reserve(self, NUMBER_MAX_DIGITS))
        self->size += number_print(number, buffer_end(self));
}

void buffer_append_grouped(buffer *self, uint64_t number) {
    char digits[NUMBER_MAX_DIGITS];
    size_t size = number_print(number, digits);
    for (size_t i = 0; i < size; i++) {
        if (i > 0 && (size - i) % 3 == 0)
            buffer_append_byte(self, ',');
        buffer_append_byte(self, digits[i]);
    }
}

static void append_fixed_point(buffer *self, uint64_t scaled, unsigned decimals) {
    char fraction[NUMBER_MAX_DIGITS] = {'.'};
    for (unsigned i = decimals; i > 0; i--, scaled /= 10)
        fraction[i] = (char)('0' + scaled % 10);
    buffer_append_number(self, scaled);
    buffer_append(self, fraction, decimals + 1);
}

void buffer_append_quotient(buffer *self, double part, uint64_t whole, int decimals) {
    uint64_t scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    uint64_t halves = whole > 0 ? (uint64_t)(2 * part * (double)scale / (double)whole) : 0;
    uint64_t scaled = (halves + 1) / 2;
    append_fixed_point(self, scaled, (unsigned)decimals);
}

/* part / whole * 10^digits by long division. It multiplies by adding, so that no step passes twice `whole`.
 */
static uint64_t divide_and_round(uint64_t part, uint64_t whole, unsigned digits) {
    if (whole == 0)
        return 0;
    uint64_t quotient = part / whole;
    uint64_t rest = part % whole;
    for (; digits > 0; digits--) {
        uint64_t term = rest;
        quotient *= 10;
        for (int i = 1; term > 0 && i < 10; i++) {
            rest += term;
            quotient += rest >= whole;
            rest -= rest >= whole ? whole : 0;
        }
    }
    return quotient + (2 * rest >= whole);
}

void buffer_append_ratio(buffer *self, uint64_t part, uint64_t whole, unsigned decimals) {
    append_fixed_point(self, divide_and_round(part, whole, decimals), decimals);
}

void buffer_append_percentage(buffer *self, uint64_t part, uint64_t whole, unsigned decimals) {
    append_fixed_point(self, divide_and_round(part, whole, decimals + 2), decimals);
}

void buffer_printf(buffer *self, const char *format, ...) {
    va_list measured;
    va_list printed;
    va_start(measured, format);
    va_copy(printed, measured);
    int size = vsnprintf(NULL, 0, format, measured);
    if (size < 0)
        self->failed = true;
    else if (buffer_reserve(self, (size_t)size))
        self->size += (size_t)vsnprintf(buffer_end(self), (size_t)size + 1, format, printed);
    va_end(printed);
    va_end(measured);
}

void buffer_consume(buffer *self, size_t size) {
    self->size -= size;
    if (self->size > 0)
        memmove(self->data, self->data + size, self->size);
}

void buffer_append_latest(buffer *self, text added, size_t max_size) {
    if (added.size >= max_size) {
        added = text_from(added, added.size - max_size);
        self->size = 0;
    } else if (self->size > 2 * max_size) {
        buffer_consume(self, self->size - max_size);
    }
    buffer_append_text(self, added);
}
