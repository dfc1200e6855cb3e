/* A whole report at its plainest, one entry and one cell at a time. It shares no code with the library. */
#pragma once

#include "support/oracle.h"

enum { ORACLE_COLUMNS = 12, ORACLE_MOST = 8, ORACLE_ANY_TILE = -1, ORACLE_ANY_TILES = -2 };

extern const char *const oracle_column_names[ORACLE_COLUMNS];

/* Zeroed but for `top`, `delimiter` and the columns, it asks for every entry in input order. */
typedef struct {
    const char *columns[ORACLE_MOST]; /* as many as are not NULL */
    struct {
        const char *column;
        const char *direction; /* "", ":asc" or ":desc" */
    } sort[ORACLE_MOST];
    int top; /* or -1 */
    const char *delimiter;
    bool no_guard;
    bool json_lines;

    const char *only; /* one status */
    bool by_score;
    int scores[2];
    bool by_length;
    int lengths[2];
    int pattern[ORACLE_MOST]; /* places in the set, or ORACLE_ANY_TILE or ORACLE_ANY_TILES */
    int pattern_size;
    bool lowercase_only;
    text lexicon; /* lines; NULL data for none */
    text exclude;
    bool unique;
} oracle_query;

/* Appends the report on `lines`, a file named "list", without its header. */
void oracle_report(const oracle_set *set, const oracle_query *query, text lines, buffer *out);
/* The digits, for a word of at most 64 tiles. */
void oracle_append_combinations(const oracle_set *set, const oracle_verdict *word, buffer *out);
