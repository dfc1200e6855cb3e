/* Steps through JSON text and builds nothing, so that memory does not depend on what it holds. It is for
 * users' lists, where a tree would take up to 77 times the size of the text. */
#pragma once

#include "core/base/buffer.h"

/* It starts with its first three members. After a problem, every call fails. */
typedef struct {
    const char *at;
    const char *end;
    bool is_final; /* no more text will follow `end` */
    bool is_cut;   /* the problem is that the text ended */
    const char *problem;
} json_scanner;

/* The next byte after any white space, or -1 at the end of the text. */
int json_scanner_peek(json_scanner *self);
/* Takes a whole value, as it is written. NaN and Infinity, which Python writes, count as numbers. */
bool json_scanner_take_value(json_scanner *self, text *value);

/* These two go through a container, from its opening bracket, with *started false. They return false after
 * the closing one, and at a problem. */
bool json_scanner_next_item(json_scanner *self, bool *started);
/* `key` is as it is written between its quotes. */
bool json_scanner_next_member(json_scanner *self, bool *started, text *key, text *value);

/* Appends what is written between the quotes of a string, in JSON or in source code, without its escapes. */
void json_append_unescaped(buffer *out, text written);
