/* The tokens that matter in an array of strings in JavaScript, Python, C and their kin. */
#pragma once

#include "core/base/text.h"

typedef enum {
    SOURCE_MARK,     /* any one other byte */
    SOURCE_LITERAL,  /* the token is what lies between its quotes */
    SOURCE_UNCLOSED, /* a quote that its line does not close */
    SOURCE_END       /* of the text, or of what can be told before more comes */
} source_token;

/* Skips white space, comments and docstrings. At SOURCE_END, *rest stays as it was. */
source_token source_next_token(text *rest, bool is_final, text *token);

/* Whether its first literal follows `= [` or `= {`, or a leading `[` and is in single quotes. */
bool looks_like_source_code(text head);
