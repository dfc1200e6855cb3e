/* The scoring rule at its plainest, sharing no code with the library, and random cases for it. */
#pragma once

#include "support/oracle_unicode.h"
#include "tilesift/score.h"

enum { ORACLE_LONGEST = 400 };

typedef struct {
    char upper[16];
    int count;
    int points;
} oracle_tile;

typedef struct {
    oracle_tile tiles[250];
    int size;
    int blanks;
    int blank_points;
    int min_length;
    int max_length;
    bool no_fold;
    bool has_character[0x10000]; /* whether any tile's name holds it */
} oracle_set;

typedef struct {
    const char *status;
    int score;
    int blanks;
    int length;
    uint32_t bad_character;        /* the first at which spelling fails */
    uint8_t tiles[ORACLE_LONGEST]; /* places in the set */
} oracle_verdict;

oracle_verdict oracle_judge(const oracle_set *set, text entry);
/* A line without its padding; empty if it is a comment. */
text oracle_entry_of(text line);
void oracle_append_cell(text cell, const char *delimiter, bool guard, buffer *out);
/* Appends the default report's row for a line, if it holds an entry. */
void oracle_append_row(const oracle_set *set, text line, buffer *out);

/* Sets of every kind: few or many tiles, of one to three bytes and one to three letters, small or large
 * points, with or without accented tiles, and folding or not. */
void oracle_random_set(oracle_set *set, uint64_t *seed);
/* The library's scorer for the same rules. It writes set.csv. */
tilesift_scorer *oracle_scorer_for(const oracle_set *set, const char *kernel);
/* A tile's name with some letters decomposed, or swapped for one that could fold into them. */
void oracle_append_variant(const char *name, uint64_t *seed, buffer *out);
/* Mostly words in the set's tiles, in either case; sometimes with what needs folding, trimming, quoting or
 * rejecting. */
void oracle_append_random_entry(const oracle_set *set, uint64_t *seed, buffer *out);
