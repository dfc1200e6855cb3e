/* A borrowed run of bytes, and the small questions asked of one. Nothing here depends on the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    const char *data;
    size_t size;
} text;

/* The arguments for "%.*s", short enough for a message. */
#define TEXT_SHOWN(value) (int)((value).size < 80 ? (value).size : 80), (value).data

static inline text text_of(const char *string) {
    return (text){string, strlen(string)};
}

/* Of an array that ends in NULL. */
static inline size_t strings_count(const char *const *strings) {
    size_t count = 0;
    while (strings[count] != NULL)
        count++;
    return count;
}

static inline text text_between(const char *start, const char *end) {
    return (text){start, (size_t)(end - start)};
}

static inline const char *text_end(text value) {
    return value.data + value.size;
}

static inline text text_from(text value, size_t offset) {
    return (text){value.data + offset, value.size - offset};
}

static inline text text_first(text value, size_t max_size) {
    return (text){value.data, value.size < max_size ? value.size : max_size};
}

static inline bool text_equals(text left, text right) {
    return left.size == right.size && (left.size == 0 || memcmp(left.data, right.data, left.size) == 0);
}

static inline bool text_starts_with(text value, const char *prefix) {
    return text_equals(text_first(value, strlen(prefix)), text_of(prefix));
}

static inline bool text_ends_with(text value, const char *suffix) {
    size_t size = strlen(suffix);
    return value.size >= size && text_equals(text_from(value, value.size - size), text_of(suffix));
}

static inline text text_without_line_end(text value) {
    value.size -= text_ends_with(value, "\n");
    value.size -= text_ends_with(value, "\r");
    return value;
}

static inline bool text_contains(text value, char byte) {
    return value.size > 0 && memchr(value.data, byte, value.size) != NULL;
}

static inline bool ascii_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool ascii_is_lower(char byte) {
    return byte >= 'a' && byte <= 'z';
}

static inline char ascii_upper(char byte) {
    return (char)(ascii_is_lower(byte) ? byte - 'a' + 'A' : byte);
}

static inline bool ascii_is_letter(char byte) {
    return ascii_upper(byte) >= 'A' && ascii_upper(byte) <= 'Z';
}

static inline bool ascii_is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline bool ascii_is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

/* These three ignore the case of ASCII letters. */
bool text_is_among(text value, const char *names); /* "one|two" */
bool text_equals_ignore_case(text value, const char *name);
bool text_has_extension(text path, const char *extension);

/* Drops spaces, tabs, no-break spaces and byte-order marks from both ends. */
text text_trim(text value);
bool text_is_ascii(text value);
bool text_is_utf8(text value);
size_t text_count_characters(text value);
/* Counts LF, CRLF and CR alike. */
size_t text_count_line_ends(text value);

/* Each takes the next piece off the front of *rest, and returns false when there is none. */
bool text_next_line(text *rest, text *line);
bool text_next_token(text *rest, const char *separators, text *token);

static inline bool text_next_word(text *rest, text *word) {
    return text_next_token(rest, " \t", word);
}
/* Items are trimmed, and may be empty. *rest has NULL data after the last. */
bool text_next_item(text *rest, char separator, text *item);
