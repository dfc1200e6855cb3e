/* Steps through JSON text and builds nothing, so that memory does not depend on what it holds. It is for
 * users' lists, where a tree would take up to 77 times the size of the text. */
#pragma once

#include <endian.h>

#include "core/base/buffer.h"

/* It starts with its first three members, and may read a few bytes past `end`. After a problem, every call
 * fails. */
typedef struct {
    const char *at;
    const char *end;
    bool is_final;   /* no more text will follow `end` */
    bool is_cut;     /* the problem is that the text ended */
    bool had_escape; /* the last string */
    uint32_t line_ends;
    const char *problem;
} json_scanner;

static inline json_scanner json_scanner_over(text json, bool is_final) {
    return (json_scanner){.at = json.data, .end = text_end(json), .is_final = is_final};
}

/* Returns false. */
static inline bool json_scanner_fail(json_scanner *self, const char *problem) {
    if (self->problem == NULL) {
        self->problem = problem;
        self->is_cut = self->at >= self->end;
    }
    return false;
}

/* The next byte after any white space, or -1 at the end of the text. */
static inline int json_scanner_peek(json_scanner *self) {
    const char *at = self->at;
    for (; at < self->end && (uint8_t)*at <= ' '; at++) {
        if (*at == ' ' || *at == '\t')
            continue;
        if (!ascii_is_line_end(*at))
            break;
        self->line_ends += *at == '\r' || at == self->at || at[-1] != '\r';
    }
    self->at = at;
    return at < self->end ? (uint8_t)*at : -1;
}

/* The first quote, backslash or control character, or a place at or past `end`. It tests eight bytes at once:
 * a byte that is too low borrows in a subtraction, and only bytes after it can be marked wrongly. */
static inline const char *json_find_string_end(const char *at, const char *end) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    for (uint64_t bytes; at < end; at += sizeof bytes) {
        memcpy(&bytes, at, sizeof bytes);
        bytes = le64toh(bytes);
        uint64_t marks =
            (((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones) | (bytes - ones * ' ')) & ~bytes &
            ones * 0x80;
        if (marks != 0)
            return at + __builtin_ctzll(marks) / 8;
    }
    return at;
}

bool json_scanner_finish_string(json_scanner *self);

/* From its opening quote. `content` is as it is written between the quotes. */
static inline bool json_scanner_take_string(json_scanner *self, text *content) {
    const char *start = self->at + 1;
    const char *stop = json_find_string_end(start, self->end);
    self->had_escape = stop >= self->end || *stop != '"';
    self->at = stop + !self->had_escape;
    if (__builtin_expect(self->had_escape, 0) && !json_scanner_finish_string(self))
        return false;
    *content = text_between(start, self->at - 1);
    return true;
}

/* Takes a key and its colon. */
static inline bool json_scanner_take_key(json_scanner *self, text *key) {
    if (json_scanner_peek(self) != '"')
        return json_scanner_fail(self, "a key in double quotes was expected");
    if (!json_scanner_take_string(self, key))
        return false;
    if (json_scanner_peek(self) != ':')
        return json_scanner_fail(self, "a colon was expected");
    self->at++;
    return true;
}

/* Goes through a container, from its opening bracket, with *started false. It returns false after the closing
 * one, and at a problem. */
static inline bool json_scanner_next_in(json_scanner *self, bool *started, char closer) {
    bool is_first = !*started;
    if (self->problem != NULL)
        return false;
    if (is_first && json_scanner_peek(self) >= 0)
        self->at++;
    *started = true;
    int next = json_scanner_peek(self);
    self->at += next == closer || (next == ',' && !is_first);
    return next != closer && ((is_first ? next >= 0 : next == ',') ||
                              json_scanner_fail(self, closer == ']' ? "a comma or ] was expected"
                                                                    : "a comma or } was expected"));
}

bool json_scanner_skip_value(json_scanner *self);

/* Takes a whole value, as it is written. NaN and Infinity, which Python writes, count as numbers. */
static inline bool json_scanner_take_value(json_scanner *self, text *value) {
    bool is_string = json_scanner_peek(self) == '"';
    const char *start = self->at;
    bool taken = self->problem == NULL &&
                 (is_string ? json_scanner_take_string(self, value) : json_scanner_skip_value(self));
    *value = text_between(start, self->at);
    return taken;
}

static inline bool json_scanner_next_member(json_scanner *self, bool *started, text *key, text *value) {
    return json_scanner_next_in(self, started, '}') && json_scanner_take_key(self, key) &&
           json_scanner_take_value(self, value);
}

/* A value as a cell: a string without its quotes, and null as nothing. */
static inline text json_cell(text value) {
    if (value.size >= 2 && value.data[0] == '"')
        return (text){value.data + 1, value.size - 2};
    return text_first(value, value.size > 0 && value.data[0] == 'n' ? 0 : value.size);
}

/* Appends what is written between the quotes of a string, in JSON or in source code, without its escapes. */
void json_append_unescaped(buffer *out, text written);

static inline bool json_is_filled_string(text value) {
    return value.size > 2 && value.data[0] == '"';
}
