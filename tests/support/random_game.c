#include "support/random_game.h"

#include "support/testing.h"

const char *const tile_names[ORACLE_KINDS] = {"A", "Ż", "QU", "'"};

/* With many tiles, only a few far apart are in the bag, so that they share the generator's mask bits. */
void write_random_tiles(uint64_t *seed, random_rules *made) {
    made->spacing = random_below(seed, 2) ? 1 : 16U << random_below(seed, 2);
    made->oracle.blank_points = (int)random_below(seed, 3);
    buffer file = {0};
    buffer_printf(&file, "tile,count,points\n?,%u,%d\n", random_below(seed, 3), made->oracle.blank_points);
    for (unsigned kind = 0; kind < ORACLE_KINDS; kind++) {
        made->oracle.points[kind] = (int)random_below(seed, 9);
        buffer_printf(&file, "%s,%u,%d\n", tile_names[kind], 4 + random_below(seed, 5),
                      made->oracle.points[kind]);
        for (unsigned filler = 1; filler < made->spacing; filler++)
            buffer_printf(&file, "Z%u,0,1\n", kind * made->spacing + filler);
    }
    write_file("tiles.csv", buffer_text(&file));
    buffer_free(&file);
}

void write_random_words(uint64_t *seed, oracle_game_rules *made) {
    buffer file = {0};
    for (size_t word = 0; word < ORACLE_WORDS; word++, buffer_append_byte(&file, '\n')) {
        for (unsigned i = 0, length = 2 + random_below(seed, ORACLE_WORD_LENGTH - 1); i < length; i++) {
            unsigned kind = random_below(seed, ORACLE_KINDS);
            made->words[word][i] = (char)('A' + kind);
            buffer_append_string(&file, tile_names[kind]);
        }
    }
    write_file("words.txt", buffer_text(&file));
    buffer_free(&file);
}

void write_random_board(uint64_t *seed, oracle_game_rules *made) {
    buffer file = {0};
    buffer_append_string(&file, "start A1 B2\n");
    made->is_start[0][0] = made->is_start[1][1] = true;
    for (unsigned row = 0, rows = 2 + random_below(seed, 6); row < rows; row++) {
        for (unsigned column = 0, columns = 5 + random_below(seed, 3); column < columns; column++)
            made->premiums[row][column] = ".......dtqDTQ--"[random_below(seed, row == column ? 13 : 15)];
        buffer_printf(&file, "%s\n", made->premiums[row]);
    }
    write_file("board.txt", buffer_text(&file));
    buffer_free(&file);
}

char letter_of(const random_rules *rules, piece shown) {
    if (shown == PIECE_NONE || shown == PIECE_BLANK)
        return shown == PIECE_NONE ? '\0' : '?';
    return (char)((piece_is_blank(shown) ? 'a' : 'A') + (int)(piece_tile(shown) / rules->spacing));
}

oracle_position position_of(const random_rules *rules, const game_state *state) {
    const rack *held = &state->players[state->turn].rack;
    oracle_position self = {0};
    for (size_t row = 0; row < ORACLE_SIDE; row++)
        for (size_t column = 0; column < ORACLE_SIDE; column++)
            self.tiles[row][column] = letter_of(rules, state->board.squares[square_at(row, column)]);
    for (size_t i = 0; i < held->size; i++)
        self.rack[i] = letter_of(rules, held->pieces[i]);
    return self;
}
