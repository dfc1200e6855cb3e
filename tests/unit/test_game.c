/* Random games on random boards: tiles are conserved, the generator agrees with brute force, and the record
 * audits clean. */
#include <ctype.h>

#include "game/model/notation.h"
#include "game/play/game.h"
#include "game/records/audit.h"
#include "game/views/views.h"
#include "support/random_game.h"
#include "support/testing.h"

enum { GAMES = 60 };

/* A leave is numbered by its count of each tile, and then of blanks, as digits of this base. */
enum { BASE = 6, LEAVES = BASE * BASE * BASE * BASE * BASE };
static leave_value values[LEAVES];

/* Many are equal, or whole points apart, so that moves tie. */
static void write_random_leaves(uint64_t *seed) {
    buffer file = {0};
    buffer_append_string(&file, "leave,value\n");
    for (unsigned leave = 0; leave < LEAVES; leave++) {
        buffer row = {0};
        size_t size = 0;
        for (unsigned kind = 0, rest = leave; rest > 0; kind++, rest /= BASE)
            for (unsigned copy = 0; copy < rest % BASE; copy++, size++)
                buffer_printf(&row, kind < COUNT_OF(tile_names) ? "[%s]" : "?",
                              tile_names[kind % COUNT_OF(tile_names)]);
        bool is_listed = size < BASE && (leave == 1 || random_below(seed, 8) > 0);
        values[leave] = is_listed ? ((int)random_below(seed, 80) - 40) * 250 : 0;
        if (is_listed)
            buffer_printf(&file, "%s,%de-3\n", buffer_string(&row), values[leave]);
        buffer_free(&row);
    }
    write_file("leaves.csv", buffer_text(&file));
    buffer_free(&file);
}

static ranked_move with_value(const game_state *state, const move *found) {
    const rack *held = &state->players[state->turn].rack;
    int leave = 0;
    for (size_t i = 0; i < held->size + found->length; i++) {
        piece counted = i < held->size ? held->pieces[i] : found->pieces[i - held->size];
        int digit = counted == PIECE_NONE ? 0 : i < held->size ? 1 : -1;
        for (size_t kind = 0;
             counted != PIECE_NONE && kind < COUNT_OF(tile_names) &&
             (piece_is_blank(counted) ||
              strcmp(state->rules->alphabet.set.tiles[counted - 1].name, tile_names[kind]) != 0);
             kind++)
            digit *= BASE;
        leave += digit;
    }
    return (ranked_move){
        *found, game_rules_have_leaves(state->rules) && bag_count(&state->bag) > 0 ? values[leave] : 0};
}

static int compare_moves(const void *left_item, const void *right_item) {
    ranked_move both[] = {*(const ranked_move *)left_item, *(const ranked_move *)right_item};
    int64_t lead = (both[0].move.score - both[1].move.score) * PER_POINT + both[0].kept - both[1].kept;
    if (lead != 0 || both[0].move.kind != both[1].move.kind)
        return lead > 0 || (lead == 0 && both[0].move.kind == MOVE_PLACE) ? -1 : 1;
    if (both[0].move.kind == MOVE_EXCHANGE)
        both[0].move.step = both[1].move.step = 0;
    return move_compare(&both[0].move, &both[1].move);
}

static void add_move(const game_state *state, const move *legal, buffer *found) {
    ranked_move ranked = with_value(state, legal);
    buffer_append(found, &ranked, sizeof ranked);
}

static void try_exchanges(const game_state *state, buffer *found) {
    const rack *held = &state->players[state->turn].rack;
    for (unsigned chosen = 1; chosen < 1U << held->size; chosen++) {
        move swap = {.kind = MOVE_EXCHANGE};
        tilesift_error error;
        for (size_t i = 0; i < held->size; i++)
            if (chosen >> i & 1)
                swap.pieces[swap.length++] = held->pieces[i];
        if (game_rules_have_leaves(state->rules) && game_check_move(state, &swap, false, &error))
            add_move(state, &swap, found);
    }
}

static void assert_finds(tilesift_game *game, size_t most, const ranked_move *wanted, size_t count) {
    move_query query = move_query_for(&game->state);
    tilesift_error error;
    assert_succeeds(generate_moves(&game->generator, &query, most, NULL, &error), error);
    assert_int_equal(game->generator.found.count, count < most ? count : most);
    for (size_t i = 0; i < game->generator.found.count; i++) {
        ranked_move got = move_list_at(&game->generator.found, i);
        assert_int_equal(compare_moves(&got, &wanted[i]), 0);
    }
}

/* With the table of alphagrams and without. The whole list comes last, and stays in the game's generator. */
static void check_searches(tilesift_game *game, const ranked_move *wanted, size_t count) {
    static const size_t limits[] = {0, 1, 4, 100, SIZE_MAX};
    alphagram_table *table = &game->rules->lexicon.alphagrams;
    alphagram_table built = *table;
    require(built.words != NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
        *table = i % 2 ? built : (alphagram_table){0};
        assert_finds(game, limits[i / 2], wanted, count);
    }
}

static move move_of(const random_rules *rules, const position *board, const oracle_placement *placed,
                    int score) {
    move self = {.score = score,
                 .kind = MOVE_PLACE,
                 .start = (uint16_t)square_at((size_t)placed->row, (size_t)placed->column),
                 .step = placed->is_down ? STEP_DOWN : STEP_ACROSS};
    for (const char *tile = placed->word; *tile != '\0'; tile++, self.length++)
        if (board->squares[move_square(&self, self.length)] == PIECE_NONE)
            self.pieces[self.length] =
                piece_of((unsigned)(toupper(*tile) - 'A') * rules->spacing, islower(*tile));
    return self;
}

/* A single tile that makes a word across is listed only that way. */
static bool repeats_a_move_across(const position *board, const move *legal) {
    size_t laid = 0;
    bool has_neighbour = false;
    for (size_t i = 0; i < legal->length; i++) {
        square at = move_square(legal, i);
        laid += legal->pieces[i] != PIECE_NONE;
        has_neighbour |= legal->pieces[i] != PIECE_NONE && (board->squares[at - 1] || board->squares[at + 1]);
    }
    return legal->step == STEP_DOWN && laid == 1 && has_neighbour;
}

/* Adds a word at a place, with each choice of blanks that the oracle allows. The library's referee must give
 * each the same score. */
static void try_word(const random_rules *rules, const game_state *state, const oracle_position *before,
                     oracle_placement placed, const char *word, buffer *found) {
    size_t length = strlen(word);
    for (unsigned blanks = 0; blanks < 1U << length; blanks++) {
        for (size_t i = 0; i < length; i++)
            placed.word[i] = (char)(blanks >> i & 1 ? tolower(word[i]) : word[i]);
        int score = oracle_score_placement(&rules->oracle, before, &placed);
        if (score == ORACLE_ILLEGAL)
            continue;
        move legal = move_of(rules, &state->board, &placed, score);
        move refereed = legal;
        refereed.score = 0;
        tilesift_error error;
        assert_succeeds(game_check_move(state, &refereed, false, &error), error);
        assert_int_equal(refereed.score, score);
        if (!repeats_a_move_across(&state->board, &legal))
            add_move(state, &legal, found);
    }
}

/* Returns the number of legal moves, which it leaves in the game's generator. */
static size_t check_generator(tilesift_game *game, const random_rules *rules) {
    const game_state *state = &game->state;
    oracle_position before = position_of(rules, state);
    buffer found = {0};
    require(buffer_reserve(&found, 0));
    for (int row = 0; row < ORACLE_SIDE; row++)
        for (int column = 0; column < ORACLE_SIDE; column++)
            for (size_t i = 0; rules->oracle.premiums[row][column] != 0 && i < 2 * (size_t)ORACLE_WORDS; i++)
                try_word(rules, state, &before, (oracle_placement){row, column, i % 2, ""},
                         rules->oracle.words[i / 2], &found);
    try_exchanges(state, &found);
    ranked_move *wanted = BUFFER_ITEMS(ranked_move, &found);
    size_t count = 0;
    qsort(wanted, BUFFER_COUNT(ranked_move, &found), sizeof *wanted, compare_moves);
    for (size_t i = 0; i < BUFFER_COUNT(ranked_move, &found); i++)
        if (count == 0 || compare_moves(&wanted[count - 1], &wanted[i]) != 0)
            wanted[count++] = wanted[i];
    check_searches(game, wanted, count);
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
    game_write_gcg(&game->state, &(monitor){0}, &records[0]);
    game_write_gcg(&loaded->state, &(monitor){0}, &records[1]);
    assert_same_text(buffer_text(&records[1]), buffer_text(&records[0]));
    assert_succeeds(audit_record(game->rules, buffer_text(&records[0]), "record", &rows, &faults, &error),
                    error);
    assert_int_equal(faults, 0);
    tilesift_game_free(loaded);
    buffer_free(&records[0]);
    buffer_free(&records[1]);
    buffer_free(&rows);
}

static tilesift_game *deal(const tilesift_game_rules *rules, size_t players, uint64_t seed) {
    static const char *const names[] = {"Ann", "Bo Li", "Cy"};
    tilesift_game *game = NULL;
    tilesift_error error;
    assert_ok(tilesift_game_new(rules, names, players, seed, NULL, &game, &error), error);
    lexicon *words = &game->rules->lexicon;
    assert_succeeds(alphagram_table_build(&words->alphagrams, &words->graph, &error), error);
    return game;
}

static void random_games(void **unused) {
    (void)unused;
    size_t placements = 0;
    for (uint64_t round = 0; round < GAMES; round++) {
        uint64_t seed = round;
        random_rules made = {.oracle = {.rack_size = 2 + (int)(round % 4), .bonus = 7}};
        write_random_tiles(&seed, &made);
        write_random_words(&seed, &made.oracle);
        write_random_board(&seed, &made.oracle);
        write_random_leaves(&seed);
        tilesift_game_rules rules = {.board = "board.txt",
                                     .tiles = "tiles.csv",
                                     .ending = round % 2 ? "double" : NULL,
                                     .lexicon = "words.txt",
                                     .rack_size = made.oracle.rack_size,
                                     .bonus = made.oracle.bonus,
                                     .leaves = round % 5 < 2 ? "leaves.csv" : NULL};
        tilesift_game *game = deal(&rules, 1 + round % 3, round);
        tilesift_error error;
        while (!tilesift_game_is_over(game)) {
            size_t count = check_generator(game, &made);
            move chosen = {.kind = MOVE_PASS};
            if (count > 0 && random_below(&seed, 8) > 0)
                chosen = move_list_at(&game->generator.found, random_below(&seed, count)).move;
            else if (bag_count(&game->state.bag) >= game->rules->rack_size)
                chosen = (move){.kind = MOVE_EXCHANGE,
                                .length = 1,
                                .pieces = {game->state.players[game->state.turn].rack.pieces[0]}};
            assert_succeeds(game_apply(&game->state, chosen, &error), error);
            check_conservation(&game->state);
            if (random_below(&seed, 20) == 0)
                assert_ok(tilesift_game_undo(game, &error), error);
            placements += count;
        }
        check_record_and_saved_game(game);
        tilesift_game_free(game);
    }
    assert_true(placements > 5000);
}

static void write_many_words(uint64_t *seed) {
    buffer file = {0};
    for (int count = 0; count < 12000; count++, buffer_append_byte(&file, '\n'))
        for (unsigned length = 2 + random_below(seed, 9); length > 0; length--)
            buffer_append_byte(&file, "AEINRSTQ"[random_below(seed, 8)]);
    write_file("words.txt", buffer_text(&file));
    write_file(
        "tiles.csv",
        text_of("tile,count,points\n?,4,0\nA,7,1\nE,7,1\nI,7,2\nN,7,2\nQ,4,10\nR,7,3\nS,7,1\nT,7,4\n"));
    write_file("leaves.csv", text_of("?,25.5\n??,40\nS,8.125\nQ,-13\nEST,12.75\nAEIRS,30\nAA,-6.5\nQS?,9\n"));
    buffer_free(&file);
}

/* Brute force is too slow here, so the whole list, which no bound has touched, is the judge. */
static void full_racks_find_the_start_of_the_whole_list(void **unused) {
    (void)unused;
    size_t longest = 0;
    for (uint64_t round = 0; round < 4; round++) {
        write_many_words(&(uint64_t){round});
        tilesift_game_rules rules = {.tiles = "tiles.csv",
                                     .lexicon = "words.txt",
                                     .rack_size = 7 + (int)(round % 2),
                                     .bonus = 50,
                                     .strategy = round < 2 ? "leaves" : "score",
                                     .leaves = round < 2 ? "leaves.csv" : NULL};
        tilesift_game *game = deal(&rules, 2, round);
        for (tilesift_error error; !tilesift_game_is_over(game);) {
            move_query query = move_query_for(&game->state);
            assert_succeeds(generate_moves(&game->generator, &query, SIZE_MAX, NULL, &error), error);
            size_t count = game->generator.found.count;
            ranked_move *all = calloc(count + 1, sizeof *all);
            require(all != NULL);
            for (size_t i = 0; i < count; i++) {
                all[i] = move_list_at(&game->generator.found, i);
                assert_true(i == 0 || compare_moves(&all[i - 1], &all[i]) < 0);
            }
            assert_finds(game, 1, all, count);
            assert_finds(game, 30, all, count);
            assert_finds(game, 300, all, count);
            assert_ok(tilesift_game_play(game, "best", &error), error);
            longest = count > longest ? count : longest;
            free(all);
        }
        tilesift_game_free(game);
    }
    assert_true(longest > 1 << 15); /* so that one was sorted in place */
}

static bool is_polled_enough(void *polls) {
    return ++*(int *)polls > 3;
}

static void a_list_of_moves_can_be_cancelled(void **unused) {
    (void)unused;
    write_many_words(&(uint64_t){0});
    tilesift_game_rules rules = {
        .tiles = "tiles.csv", .lexicon = "words.txt", .rack_size = 12, .strategy = "score"};
    tilesift_game *game = deal(&rules, 1, 0);
    move_query query = move_query_for(&game->state);
    int polls = 0;
    tilesift_error error;
    assert_false(generate_moves(&game->generator, &query, SIZE_MAX,
                                &(monitor){.options = {.context = &polls, .cancelled = is_polled_enough}},
                                &error));
    assert_int_equal(error.status, TILESIFT_CANCELLED);
    assert_int_equal(polls, 4);
    assert_ok(tilesift_game_play(game, "best", &error), error);
    tilesift_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_games),
                                       cmocka_unit_test(full_racks_find_the_start_of_the_whole_list),
                                       cmocka_unit_test(a_list_of_moves_can_be_cancelled)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
