/* The scoring rule at its plainest, sharing no code with the library, and random cases for it. */
#pragma once

#include "support/testing.h"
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
} oracle_set;

typedef struct {
    const char *status;
    int score;
    int blanks;
    int length;
    uint8_t tiles[ORACLE_LONGEST]; /* places in the set */
} oracle_verdict;

oracle_verdict oracle_judge(const oracle_set *set, text entry);
void oracle_append_upper(buffer *out, text value);
void oracle_append_lower(buffer *out, text value);
/* A line without its padding; empty if it is a comment. */
text oracle_entry_of(text line);
void oracle_append_cell(text cell, const char *delimiter, bool guard, buffer *out);
/* Appends the default report's row for a line, if it holds an entry. */
void oracle_append_row(const oracle_set *set, text line, buffer *out);

/* Sets of every kind: few or many tiles, of one to three bytes and one to three letters, small or large
 * points. */
void oracle_random_set(oracle_set *set, uint64_t *seed);
/* The library's scorer for the same rules. It writes set.csv. */
tilesift_scorer *oracle_scorer_for(const oracle_set *set, const char *kernel);
/* Mostly words in the set's tiles, in either case; sometimes with what needs trimming, quoting or rejecting.
 */
void oracle_append_random_entry(const oracle_set *set, uint64_t *seed, buffer *out);
