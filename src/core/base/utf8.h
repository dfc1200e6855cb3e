/* Decoding and encoding single UTF-8 characters. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX_BYTES = 4, UTF8_INVALID = -1, UTF8_REPLACEMENT = 0xFFFD };

#define UTF8_BOM "\xEF\xBB\xBF"

static inline bool utf8_is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* Half of a UTF-16 pair, which is no character. */
static inline bool utf8_is_surrogate(uint32_t number) {
    return number >= 0xD800 && number < 0xE000;
}

/* The bytes in the valid character that starts with `lead`. */
static inline size_t utf8_size(char lead) {
    return 1U + ((uint8_t)lead >= 0xC0) + ((uint8_t)lead >= 0xE0) + ((uint8_t)lead >= 0xF0);
}

/* Decodes the character at *at and steps past it. A byte that starts none is UTF8_INVALID. */
static inline int32_t utf8_next(const char **at, const char *end) {
    static const int32_t lowest[] = {0, 0x80, 0x800, 0x10000};
    int32_t lead = (uint8_t) * (*at)++;
    if (lead < 0x80)
        return lead;
    int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    if (lead < 0xC0 || lead > 0xF4 || end - *at < more)
        return UTF8_INVALID;
    int32_t character = lead & (0x3F >> more);
    for (int i = 0; i < more; i++) {
        if (!utf8_is_continuation((*at)[i]))
            return UTF8_INVALID;
        character = character << 6 | ((*at)[i] & 0x3F);
    }
    if (character < lowest[more] || character > 0x10FFFF || utf8_is_surrogate((uint32_t)character))
        return UTF8_INVALID;
    *at += more;
    return character;
}

/* Returns the number of bytes written. */
static inline size_t utf8_encode(int32_t character, char *out) {
    if (character < 0x80) {
        out[0] = (char)character;
        return 1;
    }
    size_t size = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3F));
    out[0] = (char)(0xFF00 >> size | character);
    return size;
}

/* U+FFFD in place of an invalid byte or a control character other than tab. */
static inline int32_t utf8_sanitise(int32_t character) {
    bool control = (character < ' ' && character != '\t') || (character >= 0x7F && character <= 0x9F);
    return control ? UTF8_REPLACEMENT : character;
}
