/* Filters on tiles and the lexicon's columns at their plainest. They share no code with the library. */
#pragma once

#include "support/oracle.h"

enum { ORACLE_LEXICON_COLUMNS = 10, ORACLE_LONGEST_PATTERN = 70 };

extern const char *const oracle_lexicon_column_names[ORACLE_LEXICON_COLUMNS];

typedef struct {
    int size;
    struct {
        bool is_star;
        bool fits[250]; /* by place in the set */
    } elements[ORACLE_LONGEST_PATTERN];
} oracle_pattern;

typedef struct {
    oracle_verdict word;
    char alphagram[ORACLE_LONGEST + 1]; /* these two are places plus 1, so that they are strings */
    char spelling[ORACLE_LONGEST + 1];
    char combinations[400]; /* after their number of digits, so that they compare as text */
} oracle_word;

typedef struct {
    const oracle_set *set;
    oracle_word *words; /* in the set's order */
    size_t count;
} oracle_lexicon;

oracle_word oracle_word_of(const oracle_set *set, text entry);
/* The distinct spellings in `lines`; with `is_limited`, only those of a length within the set's limits. */
oracle_lexicon oracle_lexicon_of(const oracle_set *set, text lines, bool is_limited);

/* Appends the cells of all the columns, with commas between. */
void oracle_append_lexicon_cells(const oracle_lexicon *lexicon, const oracle_word *entry, buffer *out);

bool oracle_matches(const oracle_pattern *pattern, const oracle_verdict *word);
bool oracle_is_anagram(const oracle_pattern *pattern, const oracle_verdict *word);
bool oracle_is_subanagram(const oracle_pattern *pattern, const oracle_verdict *word);
/* How many of its tiles fit any element. */
int oracle_count_among(const oracle_pattern *pattern, const oracle_verdict *word);
bool oracle_holds_a_stem(const oracle_lexicon *stems, const oracle_word *entry);
bool oracle_takes_affix(const oracle_lexicon *lexicon, const oracle_pattern *affix, bool is_prefix,
                        const oracle_word *entry);
