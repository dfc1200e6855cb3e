#include "support/oracle_endgame.h"

#include <ctype.h>
#include <string.h>

static int points_of(const oracle_game_rules *rules, const char *rack) {
    int points = 0;
    for (; *rack != '\0'; rack++)
        points += *rack == '?' ? rules->blank_points : rules->points[*rack - 'A'];
    return points;
}

/* The other player is then on turn. */
static int reply_to(const oracle_game_rules *rules, const oracle_position *after, const char *other_rack,
                    bool is_pass) {
    oracle_position theirs = *after;
    memcpy(theirs.rack, other_rack, strlen(other_rack) + 1);
    return oracle_solve_endgame(rules, &theirs, after->rack, is_pass);
}

static int spread_after(const oracle_game_rules *rules, oracle_position after, const char *other_rack,
                        const oracle_placement *placed) {
    for (int i = 0; placed->word[i] != '\0'; i++) {
        char *square = &after.tiles[placed->row + i * placed->is_down][placed->column + i * !placed->is_down];
        char *held =
            *square == 0 ? strchr(after.rack, islower(placed->word[i]) ? '?' : placed->word[i]) : NULL;
        if (held != NULL)
            memmove(held, held + 1, strlen(held));
        *square = placed->word[i];
    }
    return after.rack[0] == '\0' ? 2 * points_of(rules, other_rack)
                                 : -reply_to(rules, &after, other_rack, false);
}

/* The best of `best` and of the word with each choice of blanks, from its tile `next` on. */
static int try_blanks(const oracle_game_rules *rules, const oracle_position *before, const char *other_rack,
                      oracle_placement placed, int next, int best) {
    int row = placed.row + next * placed.is_down;
    int column = placed.column + next * !placed.is_down;
    char tile = placed.word[next];
    if (tile == '\0') {
        int score = oracle_score_placement(rules, before, &placed);
        int spread =
            score == ORACLE_ILLEGAL ? best : score + spread_after(rules, *before, other_rack, &placed);
        return spread > best ? spread : best;
    }
    if (row >= ORACLE_SIDE || column >= ORACLE_SIDE)
        return best;
    char there = before->tiles[row][column];
    for (int is_blank = 0; is_blank < 2; is_blank++) {
        placed.word[next] = (char)(is_blank ? tolower(tile) : tile);
        if (there != 0 ? there == placed.word[next] : strchr(before->rack, is_blank ? '?' : tile) != NULL)
            best = try_blanks(rules, before, other_rack, placed, next + 1, best);
    }
    return best;
}

int oracle_solve_endgame(const oracle_game_rules *rules, const oracle_position *before,
                         const char *other_rack, bool follows_pass) {
    int best = follows_pass ? points_of(rules, other_rack) - points_of(rules, before->rack)
                            : -reply_to(rules, before, other_rack, true);
    for (int word = 0; word < ORACLE_WORDS; word++) {
        bool is_repeated = false;
        for (int earlier = 0; earlier < word; earlier++)
            is_repeated |= strcmp(rules->words[earlier], rules->words[word]) == 0;
        for (int place = 0; !is_repeated && place < 2 * ORACLE_SIDE * ORACLE_SIDE; place++) {
            oracle_placement placed = {place / 2 / ORACLE_SIDE, place / 2 % ORACLE_SIDE, place % 2, ""};
            memcpy(placed.word, rules->words[word], sizeof placed.word);
            if (rules->premiums[placed.row][placed.column] != 0)
                best = try_blanks(rules, before, other_rack, placed, 0, best);
        }
    }
    return best;
}
