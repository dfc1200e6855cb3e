/* Whether a word may be laid and what it scores, at its plainest. It shares no code with the library: the
 * board is a grid, premiums are the board file's characters, and the lexicon is a list. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { ORACLE_SIDE = 8, ORACLE_KINDS = 4, ORACLE_WORDS = 60, ORACLE_WORD_LENGTH = 5 };

/* A tile is a letter from 'A' on. A blank that stands for one is its lower case, and '?' on a rack. */
typedef struct {
    char premiums[ORACLE_SIDE][ORACLE_SIDE]; /* 0 or '-' where there is no square */
    bool is_start[ORACLE_SIDE][ORACLE_SIDE];
    int points[ORACLE_KINDS];
    int blank_points;
    int rack_size;
    int bonus;
    char words[ORACLE_WORDS][ORACLE_WORD_LENGTH + 1];
} oracle_game_rules;

typedef struct {
    char tiles[ORACLE_SIDE][ORACLE_SIDE]; /* 0 for none */
    char rack[ORACLE_SIDE + 1];
} oracle_position;

typedef struct {
    int row;
    int column;
    bool is_down;
    char word[ORACLE_WORD_LENGTH + 1]; /* all of it, with the tiles that are on the board just as they lie */
} oracle_placement;

enum { ORACLE_ILLEGAL = -1 };

/* Returns the score, or ORACLE_ILLEGAL. */
int oracle_score_placement(const oracle_game_rules *rules, const oracle_position *before,
                           const oracle_placement *placed);
