/* Leave values: the model's closed forms and the table's slots against naive ones, and the games that teach
 * them. */
#include <math.h>

#include "game/learning/learn.h"
#include "game/learning/regression.h"
#include "game/learning/tournament.h"
#include "game/learning/vowels.h"
#include "game/model/leaves.h"
#include "support/testing.h"

enum { MAX_BAG = 12 };

static tile_set set;
static tilesift_error error;

/* Returns how many tiles the bag has. */
static size_t make_bag(uint64_t *seed, tile_kind bag[MAX_BAG]) {
    size_t total = 0;
    set.size = 1 + random_below(seed, 3);
    set.blanks = (uint16_t)random_below(seed, 3);
    for (size_t kind = 0; kind <= set.size; kind++) {
        if (kind > 0)
            set.tiles[kind - 1].count = (uint16_t)(1 + random_below(seed, 3));
        for (size_t copy = 0; copy < kind_copies(&set, kind); copy++)
            bag[total++] = (tile_kind)kind;
    }
    return total;
}

static size_t pick(const tile_kind *kinds, unsigned mask, tile_kind *picked) {
    size_t count = 0;
    for (; mask != 0; mask &= mask - 1)
        picked[count++] = kinds[__builtin_ctz(mask)];
    return count;
}

static void choose_weights(uint64_t *seed, leave_model *model) {
    assert_succeeds(leave_model_init(model, &set, &error), error);
    for (size_t low = 0; low < model->kinds; low++) {
        model->weights[low] = (int32_t)random_below(seed, 20000) - 10000;
        for (size_t high = low; high < model->kinds; high++)
            leave_model_pairs(model, low)[high] = leave_model_pairs(model, high)[low] =
                (int32_t)random_below(seed, 8000) - 4000;
    }
}

static double worth_of(const leave_model *model, const tile_kind *kinds, size_t size) {
    double worth = 0;
    for (size_t i = 0; i < size; i++) {
        worth += model->weights[kinds[i]];
        for (size_t j = 0; j < i; j++)
            worth += leave_model_pairs(model, kinds[i])[kinds[j]];
    }
    return worth;
}

/* Over every rack that has the bag's tiles at the places in `kept`. */
static double mean_worth(const leave_model *model, const tile_kind *bag, size_t total, size_t rack_size,
                         unsigned kept) {
    double sum = 0;
    double racks = 0;
    for (unsigned mask = 0; mask < 1U << total; mask++) {
        tile_kind kinds[MAX_BAG];
        if ((mask & kept) == kept && pick(bag, mask, kinds) == rack_size) {
            sum += worth_of(model, kinds, rack_size);
            racks++;
        }
    }
    return sum / racks;
}

static void a_value_is_the_mean_over_every_refill(void **unused) {
    (void)unused;
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        tile_kind bag[MAX_BAG] = {0};
        size_t total = make_bag(&seed, bag);
        size_t rack_size = 1 + random_below(&seed, total);
        leave_model model;
        choose_weights(&seed, &model);
        leave_model_update(&model, &set, rack_size);
        static leave_value subsets[1 << MAX_BAG];
        leave_model_find_subsets(&model, bag, total, subsets);
        for (int trial = 0; trial < 20; trial++) {
            unsigned kept = random_below(&seed, 1U << total);
            kept &= random_below(&seed, 1U << total); /* so that most are smaller than a rack */
            tile_kind kinds[MAX_BAG] = {0};
            size_t size = pick(bag, kept, kinds);
            double wanted = size >= rack_size ? 0
                                              : mean_worth(&model, bag, total, rack_size, kept) -
                                                    mean_worth(&model, bag, total, rack_size, 0);
            assert_true(fabs(leave_model_find(&model, kinds, size) - wanted) < 0.501);
            assert_int_equal(subsets[kept], leave_model_find(&model, kinds, size));
        }
        leave_model_free(&model);
    }
}

static leave_value value_for(const tile_kind *kinds, size_t size) {
    uint64_t hash = hash_mix(hash_add(HASH_START, (text){(const char *)kinds, size}));
    return hash % 4 == 0 ? 0 : (leave_value)(hash % 60001) - 30000;
}

static void a_table_finds_leaves_in_its_slots_and_beyond(void **unused) {
    (void)unused;
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        size_t size = 1 + round % 10;
        set.size = (size_t[]){3, 26, TILE_SET_MAX_TILES}[round % 3];
        tile_kind held[MAX_BAG] = {0};
        for (size_t i = 0, kind = 0; i < size; i++)
            held[i] = (tile_kind)(kind += random_below(&seed, (set.size - kind) / 2 + 1));
        leave_table table;
        assert_succeeds(leave_table_init(&table, &set, size, &error), error);
        tile_kind kinds[MAX_BAG] = {0};
        for (unsigned mask = 0; mask < 1U << size; mask++) {
            size_t count = pick(held, mask, kinds);
            assert_true(value_for(kinds, count) == 0 ||
                        leave_table_add(&table, kinds, count, value_for(kinds, count), &error));
        }
        static leave_value subsets[1 << MAX_BAG];
        leave_table_find_subsets(&table, held, size, subsets);
        for (unsigned mask = 0; mask + 1 < 1U << size; mask++) {
            size_t count = pick(held, mask, kinds);
            assert_int_equal(leave_table_find(&table, kinds, count), value_for(kinds, count));
            assert_int_equal(subsets[mask], value_for(kinds, count));
        }
        leave_table_free(&table);
    }
}

static void a_fit_recovers_the_worth_of_racks(void **unused) {
    (void)unused;
    enum { SAMPLES = 40000, RACK_SIZE = 3 };
    static rack_sample samples[SAMPLES];
    uint64_t seed = 1;
    tile_kind bag[MAX_BAG] = {0, 0, 1, 1, 1, 2, 2, 2, 3, 3};
    set.size = 3;
    leave_model truth;
    leave_model fitted;
    choose_weights(&seed, &truth);
    for (size_t count = 0; count < SAMPLES;)
        if (pick(bag, random_below(&seed, 1U << 10), samples[count].kinds) == RACK_SIZE) {
            samples[count].worth = worth_of(&truth, samples[count].kinds, RACK_SIZE) / PER_POINT;
            count++;
        }
    assert_succeeds(leave_model_init(&fitted, &set, &error) &&
                        regression_fit(&fitted, samples, SAMPLES, RACK_SIZE,
                                       (bool[]){false, true, false, false}, &(monitor){0}, &error),
                    error);
    /* Only differences between racks are fitted. */
    double shift = worth_of(&fitted, samples->kinds, RACK_SIZE) - worth_of(&truth, samples->kinds, RACK_SIZE);
    for (size_t i = 0; i < 200; i++)
        assert_true(fabs(worth_of(&fitted, samples[i].kinds, RACK_SIZE) - shift -
                         samples[i].worth * PER_POINT) < 400);
    leave_model_free(&truth);
    leave_model_free(&fitted);
}

static game_rules *small_rules(int rack_size) {
    write_file("tiles.csv", text_of("tile,count,points\nA,9,1\nB,3,3\nO,9,1\nT,9,1\nS,5,1\n?,2,0\n"));
    write_file("words.txt", text_of("at\nto\nso\nas\nbat\nbats\ntab\nsob\ntot\ntots\nbotas\nsat\nabas\n"));
    tilesift_game_rules options = TILESIFT_GAME_RULES_INIT;
    options.tiles = "tiles.csv";
    options.lexicon = "words.txt";
    options.rack_size = rack_size;
    game_rules *rules = NULL;
    assert_succeeds(game_rules_new(&options, true, NULL, &(monitor){0}, &rules, &error), error);
    return rules;
}

static void vowels_are_found_from_the_words(void **unused) {
    (void)unused;
    game_rules *rules = small_rules(4);
    bool is_vowel[MAX_TILE_KINDS];
    assert_succeeds(vowels_find(rules, is_vowel, &error), error);
    assert_memory_equal(is_vowel, ((bool[]){false, true, false, true, false, false}), 6 * sizeof(bool));
    game_rules_free(rules);
}

static bool note_game(void *efforts, const played_game *game, tilesift_error *unused) {
    (void)unused;
    buffer_append(efforts, &game->effort, sizeof game->effort);
    return game->number == BUFFER_COUNT(uint64_t, (buffer *)efforts);
}

static void effort_ends_the_games_alike_on_any_threads(void **unused) {
    (void)unused;
    game_rules *rules = small_rules(9);
    for (uint64_t max_effort = 100; max_effort < 2000000; max_effort *= 100) {
        buffer efforts[2] = {{0}};
        for (int run = 0; run < 2; run++) {
            tournament plan = {.rules = rules,
                               .names = (const char *const[]){"A"},
                               .leaves = (const leave_values *const[]){NULL},
                               .player_count = 1,
                               .games = 100000,
                               .max_effort = max_effort,
                               .monitor = &(monitor){.options.threads = 1 + 3 * run},
                               .context = &efforts[run],
                               .finish = note_game};
            assert_succeeds(tournament_play(&plan, NULL, &error), error);
        }
        assert_same_text(buffer_text(&efforts[1]), buffer_text(&efforts[0]));
        uint64_t sum = 0;
        for (size_t i = 0; i < BUFFER_COUNT(uint64_t, &efforts[0]); i++) {
            assert_true(sum <= max_effort);
            sum += BUFFER_ITEMS(uint64_t, &efforts[0])[i];
        }
        assert_true(sum > max_effort);
        buffer_free(&efforts[0]);
        buffer_free(&efforts[1]);
    }
    game_rules_free(rules);
}

static void note_progress(void *games, uint64_t done, uint64_t total) {
    *(uint64_t *)games = total == 80 ? done : 0;
}

static bool is_half_done(void *games) {
    return *(const uint64_t *)games >= 40;
}

static void learning_shows_progress_and_can_be_cancelled(void **unused) {
    (void)unused;
    game_rules *rules = small_rules(4);
    uint64_t games = 0;
    monitor watcher = {
        .options = {.threads = 1, .context = &games, .progress = note_progress, .cancelled = is_half_done}};
    leave_model model = {0};
    assert_false(learn_leaves(rules, (learning_plan){80, 1}, &watcher, &model, &error));
    assert_int_equal(error.status, TILESIFT_CANCELLED);
    assert_int_equal(games, 40);
    assert_null(model.weights);
    game_rules_free(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_value_is_the_mean_over_every_refill),
                                       cmocka_unit_test(a_table_finds_leaves_in_its_slots_and_beyond),
                                       cmocka_unit_test(a_fit_recovers_the_worth_of_racks),
                                       cmocka_unit_test(vowels_are_found_from_the_words),
                                       cmocka_unit_test(effort_ends_the_games_alike_on_any_threads),
                                       cmocka_unit_test(learning_shows_progress_and_can_be_cancelled)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
