#include "support/oracle_placement.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const oracle_game_rules *rules;
    const oracle_position *before;
    oracle_position after;
} turn;

static bool is_inside(int row, int column) {
    return row >= 0 && row < ORACLE_SIDE && column >= 0 && column < ORACLE_SIDE;
}

static bool has_square(const oracle_game_rules *rules, int row, int column) {
    return is_inside(row, column) && rules->premiums[row][column] != 0 && rules->premiums[row][column] != '-';
}

static bool has_tile(const oracle_position *position, int row, int column) {
    return is_inside(row, column) && position->tiles[row][column] != 0;
}

/* `symbols` are those that double, treble and quadruple. */
static int multiplier(char premium, const char *symbols) {
    return premium == symbols[0] ? 2 : premium == symbols[1] ? 3 : premium == symbols[2] ? 4 : 1;
}

static bool is_listed(const oracle_game_rules *rules, const char *word) {
    for (int i = 0; i < ORACLE_WORDS; i++)
        if (strcmp(rules->words[i], word) == 0)
            return true;
    return false;
}

/* Scores the run of tiles that starts at a square, if it is a word with a new tile. */
static int score_run(const turn *self, int row, int column, bool is_down) {
    char word[ORACLE_SIDE + 1] = {0};
    int length = 0;
    int sum = 0;
    int times = 1;
    bool is_new = false;
    for (; has_tile(&self->after, row, column); row += is_down, column += !is_down) {
        char tile = self->after.tiles[row][column];
        int points = islower(tile) ? self->rules->blank_points : self->rules->points[tile - 'A'];
        if (!has_tile(self->before, row, column)) {
            points *= multiplier(self->rules->premiums[row][column], "dtq");
            times *= multiplier(self->rules->premiums[row][column], "DTQ");
            is_new = true;
        }
        sum += points;
        word[length++] = (char)toupper(tile);
    }
    if (length < 2 || !is_new)
        return 0;
    return is_listed(self->rules, word) ? sum * times : ORACLE_ILLEGAL;
}

/* Reads the whole board both ways, and so has no notion of a main word or a cross-word. */
static int score_new_words(const turn *self) {
    int total = 0;
    for (int down = 0; down < 2; down++) {
        for (int row = 0; row < ORACLE_SIDE; row++) {
            for (int column = 0; column < ORACLE_SIDE; column++) {
                if (has_tile(&self->after, row - down, column - !down))
                    continue;
                int score = score_run(self, row, column, down);
                if (score == ORACLE_ILLEGAL)
                    return ORACLE_ILLEGAL;
                total += score;
            }
        }
    }
    return total;
}

static bool lay_from_rack(turn *self, int row, int column, char tile) {
    char *held = strchr(self->after.rack, islower(tile) ? '?' : tile);
    if (held == NULL || !has_square(self->rules, row, column))
        return false;
    *held = ' ';
    self->after.tiles[row][column] = tile;
    return true;
}

static bool is_empty(const oracle_position *position) {
    static const oracle_position empty;
    return memcmp(position->tiles, empty.tiles, sizeof empty.tiles) == 0;
}

static bool touches_a_tile(const oracle_position *position, int row, int column) {
    return has_tile(position, row - 1, column) || has_tile(position, row + 1, column) ||
           has_tile(position, row, column - 1) || has_tile(position, row, column + 1);
}

int oracle_score_placement(const oracle_game_rules *rules, const oracle_position *before,
                           const oracle_placement *placed) {
    turn self = {rules, before, *before};
    int row = placed->row;
    int column = placed->column;
    int laid = 0;
    bool is_anchored = false;
    if (has_tile(before, row - placed->is_down, column - !placed->is_down))
        return ORACLE_ILLEGAL;
    for (const char *tile = placed->word; *tile != '\0';
         tile++, row += placed->is_down, column += !placed->is_down) {
        if (has_tile(before, row, column) && before->tiles[row][column] == *tile)
            continue;
        if (has_tile(before, row, column) || !lay_from_rack(&self, row, column, *tile))
            return ORACLE_ILLEGAL;
        laid++;
        is_anchored |= is_empty(before) ? rules->is_start[row][column] : touches_a_tile(before, row, column);
    }
    if (!is_anchored || has_tile(before, row, column))
        return ORACLE_ILLEGAL;
    int score = score_new_words(&self);
    return score != ORACLE_ILLEGAL && laid == rules->rack_size ? score + rules->bonus : score;
}
