/* Finds the strings in source code, and the part that each plays. Its memory is fixed. */
#pragma once

#include "reader/code/tokens.h"
#include "reader/model/reading.h"

/* A step looks this far ahead, so it must be given that much, or all that is left. */
enum { FINDER_WINDOW = LIST_LINE_LIMIT + 1024, FINDER_DEPTH = 32 };

typedef enum {
    ROLE_NONE,     /* the step found no string */
    ROLE_ITEM,     /* of a list */
    ROLE_CELL,     /* in a list of rows with several columns */
    ROLE_VALUE,    /* of an object's member */
    ROLE_KEY,      /* of one */
    ROLE_ARGUMENT, /* of a call */
    ROLE_OTHER,
} string_role;

typedef struct {
    char bytes[64];
} code_name;

typedef struct {
    string_role role;
    text written; /* with its escapes */
    code_closer closer;
    const code_name *name; /* of its list, key or function; valid until the next step; may be NULL */
    uint64_t list;         /* of an item or cell: which one, from 1 */
    size_t column;         /* from 0 */
    bool is_introduced;    /* as only code would: by an assignment, `return` or VALUES */
} code_string;

typedef enum { BRACKET_OTHER, BRACKET_CALL, BRACKET_LIST, BRACKET_ROW, BRACKET_WRAPPER } bracket_kind;

/* What is known inside one pair of brackets. */
typedef struct {
    bracket_kind kind;
    char opener;
    bool is_introduced;
    bool is_inserting; /* between INTO and the statement's end */
    bool has_values;   /* and past VALUES */
    char label_mark;   /* the = or : that gave this statement or item its label; 0 if it has none */
    code_name label;
    code_name last_name;
    code_name name;
    uint64_t list; /* 0 until it has a string */
    size_t column;
} code_bracket;

/* Zeroed, it is at the start. */
typedef struct {
    code_bracket brackets[FINDER_DEPTH]; /* a ring, in which the outermost are forgotten */
    size_t depth;
    token_kind previous_kind;
    char previous_mark;
    bool follows_space;
    bool follows_line_end;
    bool follows_return; /* the byte, so that CRLF counts once */
    bool is_sql;
    uint64_t lines;
    uint64_t lists;
    code_name table; /* that SQL last inserted into */
    uint64_t table_list;
    code_closer closer;     /* of the comment or string that the last step ended in; or empty */
    const char *separators; /* if that is a string of words */
    bool may_go_on;         /* one has just ended, and a string joined to it has more */
    code_string words;
    code_name words_name;
    const char *problem; /* after which no step may be taken */
} string_finder;

/* Takes something off the front of *rest, which is not empty. `is_last` says that no more text follows. */
code_string finder_step(string_finder *self, text *rest, bool is_last);
/* Sets the problem, if the code may not end here. */
void finder_finish(string_finder *self);
