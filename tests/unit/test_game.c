/* Random games on random boards: tiles are conserved, the generator agrees with brute force, and the record
 * audits clean. */
#include "game/audit.h"
#include "game/game.h"
#include "game/notation.h"
#include "game/placement.h"
#include "game/views.h"
#include "support/testing.h"

enum { GAMES = 60, WORDS = 60, LONGEST = 5 };

typedef struct {
    size_t length;
    tile_id tiles[LONGEST];
} word;

/* With many tiles, only a few far apart are in the bag, so that they share the generator's mask bits. */
static void write_random_rules(uint64_t *seed, word words[WORDS]) {
    static const char *const names[] = {"A", "Ż", "QU", "'"};
    unsigned spacing = random_below(seed, 2) ? 1 : 32;
    buffer file = {0};
    buffer_printf(&file, "tile,count,points\n?,%u,%u\n", random_below(seed, 3), random_below(seed, 3));
    for (unsigned id = 0; id < COUNT_OF(names) * spacing; id++) {
        if (id % spacing == 0)
            buffer_printf(&file, "%s,%u,%u\n", names[id / spacing], 4 + random_below(seed, 5),
                          random_below(seed, 9));
        else
            buffer_printf(&file, "Z%u,0,1\n", id);
    }
    write_file("tiles.csv", buffer_text(&file));
    file.size = 0;
    for (word *each = words; each < words + WORDS; each++, buffer_append_byte(&file, '\n')) {
        each->length = 2 + random_below(seed, LONGEST - 1);
        for (size_t i = 0; i < each->length; i++) {
            unsigned chosen = random_below(seed, COUNT_OF(names));
            each->tiles[i] = (tile_id)(chosen * spacing);
            buffer_append_string(&file, names[chosen]);
        }
    }
    write_file("words.txt", buffer_text(&file));
    file.size = 0;
    buffer_append_string(&file, "start A1 B2\n");
    for (unsigned row = 0, rows = 2 + random_below(seed, 6); row < rows;
         row++, buffer_append_byte(&file, '\n'))
        for (unsigned column = 0, columns = 5 + random_below(seed, 3); column < columns; column++)
            buffer_append_byte(&file, ".......dtqDTQ--"[random_below(seed, row == column ? 13 : 15)]);
    write_file("board.txt", buffer_text(&file));
    buffer_free(&file);
}

static int compare_moves(const void *left, const void *right) {
    return move_compare(left, right);
}

/* Adds a word at a place, with each choice of blanks that the referee allows. */
static void try_word(const game_state *state, const word *tried, square start, size_t step, buffer *found) {
    for (unsigned blanks = 0; blanks < 1U << tried->length; blanks++) {
        move typed = {.kind = MOVE_PLACE,
                      .start = (uint16_t)start,
                      .step = (uint8_t)step,
                      .length = (uint8_t)tried->length};
        tilesift_error error;
        for (size_t i = 0; i < tried->length; i++)
            typed.pieces[i] = piece_of(tried->tiles[i], blanks >> i & 1);
        if (!placement_check(state->rules, &state->board, &typed, &error) || typed.length != tried->length)
            return;
        rack left = state->players[state->turn].rack;
        bool fits = true;
        bool listed_across = false;
        for (size_t i = 0; i < typed.length; i++) {
            square at = move_square(&typed, i);
            fits &= typed.pieces[i] == PIECE_NONE || rack_take(&left, typed.pieces[i]);
            listed_across |= typed.pieces[i] != PIECE_NONE &&
                             (state->board.squares[at - 1] || state->board.squares[at + 1]);
        }
        if (fits && !(step == STEP_DOWN && listed_across && move_count_new(&typed) == 1) &&
            placement_check_words(state->rules, &state->board, &typed, &error))
            buffer_append(found, &typed, sizeof typed);
    }
}

/* Returns the number of legal placements, which it leaves in the game's generator. */
static size_t check_generator(tilesift_game *game, const word words[WORDS]) {
    const game_state *state = &game->state;
    buffer found = {0};
    require(buffer_reserve(&found, 0));
    for (size_t row = 0; row < game->rules->layout.height; row++)
        for (size_t column = 0; column < game->rules->layout.width; column++)
            for (size_t i = 0; i < 2 * (size_t)WORDS; i++)
                try_word(state, &words[i / 2], square_at(row, column), i % 2 ? STEP_DOWN : STEP_ACROSS,
                         &found);
    move *wanted = BUFFER_ITEMS(move, &found);
    size_t count = 0;
    qsort(wanted, BUFFER_COUNT(move, &found), sizeof *wanted, compare_moves);
    for (size_t i = 0; i < BUFFER_COUNT(move, &found); i++)
        if (count == 0 || move_compare(&wanted[count - 1], &wanted[i]) != 0)
            wanted[count++] = wanted[i];
    static const size_t limits[] = {1, 4, SIZE_MAX};
    for (size_t limit = 0; limit < COUNT_OF(limits); limit++) {
        tilesift_error error;
        assert_succeeds(generate_moves(&game->generator, game->rules, &state->board,
                                       &state->players[state->turn].rack, limits[limit], &error),
                        error);
        assert_int_equal(BUFFER_COUNT(move, &game->generator.found),
                         count < limits[limit] ? count : limits[limit]);
        for (size_t i = 0; i < BUFFER_COUNT(move, &game->generator.found); i++)
            assert_int_equal(move_compare(&BUFFER_ITEMS(move, &game->generator.found)[i], &wanted[i]), 0);
    }
    buffer_free(&found);
    return count;
}

static void check_conservation(const game_state *state) {
    int counts[PIECE_BLANK + 1] = {0};
    for (square at = 0; at < SQUARE_COUNT; at++)
        counts[piece_on_rack(state->board.squares[at])]++;
    for (size_t i = 0; i < bag_count(&state->bag); i++)
        counts[BUFFER_ITEMS(piece, &state->bag.pieces)[i]]++;
    for (const player *each = state->players; each < state->players + state->player_count; each++)
        for (size_t i = 0; i < each->rack.size; i++)
            counts[each->rack.pieces[i]]++;
    const tile_set *set = &state->rules->alphabet.set;
    assert_int_equal(counts[PIECE_BLANK], set->blanks);
    for (unsigned id = 0; id < set->size; id++)
        assert_int_equal(counts[piece_of(id, false)], set->tiles[id].count);
}

static void check_record_and_saved_game(const tilesift_game *game) {
    buffer records[2] = {{0}, {0}};
    buffer rows = {0};
    tilesift_game *loaded = NULL;
    tilesift_error error;
    uint64_t faults = 0;
    assert_ok(tilesift_game_save(game, "game.json", true, &error), error);
    assert_ok(tilesift_game_load("game.json", &loaded, &error), error);
    game_write_gcg(&game->state, &records[0]);
    game_write_gcg(&loaded->state, &records[1]);
    assert_same_text(buffer_text(&records[1]), buffer_text(&records[0]));
    assert_succeeds(audit_record(game->rules, buffer_text(&records[0]), "record", &rows, &faults, &error),
                    error);
    assert_int_equal(faults, 0);
    tilesift_game_free(loaded);
    buffer_free(&records[0]);
    buffer_free(&records[1]);
    buffer_free(&rows);
}

static void random_games(void **unused) {
    (void)unused;
    static const char *const names[] = {"Ann", "Bo Li", "Cy"};
    size_t placements = 0;
    for (uint64_t round = 0; round < GAMES; round++) {
        uint64_t seed = round;
        word words[WORDS];
        write_random_rules(&seed, words);
        tilesift_game_rules rules = {sizeof rules,
                                     "board.txt",
                                     "tiles.csv",
                                     round % 2 ? "double" : NULL,
                                     "words.txt",
                                     2 + (int)(round % 4),
                                     7,
                                     NULL,
                                     NULL,
                                     NULL};
        tilesift_game *game = NULL;
        tilesift_error error;
        assert_ok(tilesift_game_new(&rules, names, 1 + round % 3, round, NULL, &game, &error), error);
        while (!tilesift_game_is_over(game)) {
            size_t count = check_generator(game, words);
            move chosen = {.kind = MOVE_PASS};
            if (count > 0 && random_below(&seed, 8) > 0)
                chosen = BUFFER_ITEMS(move, &game->generator.found)[random_below(&seed, count)];
            else if (bag_count(&game->state.bag) >= game->rules->rack_size)
                chosen = (move){.kind = MOVE_EXCHANGE,
                                .length = 1,
                                .pieces = {game->state.players[game->state.turn].rack.pieces[0]}};
            assert_succeeds(game_apply(&game->state, chosen, &error), error);
            check_conservation(&game->state);
            placements += count;
        }
        check_record_and_saved_game(game);
        tilesift_game_free(game);
    }
    assert_true(placements > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_games)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
