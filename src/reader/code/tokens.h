/* The tokens of source code, by rules that most languages share. */
#pragma once

#include "core/base/buffer.h"

typedef enum { TOKEN_END, TOKEN_SPACE, TOKEN_COMMENT, TOKEN_NAME, TOKEN_MARK, TOKEN_STRING } token_kind;

/* What ends a string or a comment. */
typedef struct {
    char bytes[24];
    bool is_raw;      /* a backslash is only a backslash */
    bool is_one_line; /* so a line's end leaves it open */
} code_closer;

typedef struct {
    token_kind kind;
    text value; /* of a string, what follows its opening quote, up to its closer or as far as was looked */
    char mark;  /* = for any assignment, such as <-; ? for :: and comparisons; 0 for another kind of token */
    code_closer closer;
    bool is_closed;
    bool is_word_array; /* Ruby's %w() */
} code_token;

/* Numbers are names. After a string or comment that is not closed, *rest starts with its value. */
code_token code_take_token(text *rest, bool is_sql);
/* The same, past any spaces and comments. */
code_token code_next_token(text *rest, bool is_sql);

bool code_is_at_closer(text rest, const code_closer *closer);
/* Moves *rest on to the closer, and says if it is there. */
bool code_find_closer(text *rest, const code_closer *closer);
/* Appends part of a string's value, without its escapes. */
void code_append_unescaped(buffer *out, text written, const code_closer *closer);

static inline bool token_is_mark(const code_token *self, const char *marks) {
    return self->mark != '\0' && strchr(marks, self->mark) != NULL;
}

static inline bool token_is_name(const code_token *self, const char *names) {
    return self->kind == TOKEN_NAME && text_is_among(self->value, names);
}
