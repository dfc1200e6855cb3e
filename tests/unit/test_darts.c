/* Counts, listings and routes against a brute-force game with busts, on random boards. */
#include <stdio.h>

#include "support/testing.h"
#include "tilesift/darts.h"

enum { MAX_DARTS = 6, MAX_SEGMENTS = 8, ROUNDS = 150 };

typedef struct {
    int ring[MAX_SEGMENTS];
    int number[MAX_SEGMENTS];
    int segments;
    int in_rule;
    int out_rule;
    tilesift_darts_rules rules;
    bool ordered;
    int lowest;
    int highest;
    char score_range[32];
} game;

typedef struct {
    char text[48];
} checkout;

static const char *const rule_names[] = {"straight", "double", "master"};

static bool meets(int rule, int ring) {
    return rule == 0 || ring == 2 || (rule == 2 && ring == 3);
}

static int compare_checkouts(const void *left, const void *right) {
    return strcmp(left, right);
}

static int compare_ints(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

/* Checkouts that count as the same get the same text. */
static void add_checkout(const game *self, int score, const int *thrown, int count, buffer *all) {
    int darts[MAX_DARTS];
    memcpy(darts, thrown, sizeof darts);
    if (!self->ordered)
        qsort(darts, (size_t)count - 1, sizeof *darts, compare_ints);
    checkout added = {{0}};
    int size = snprintf(added.text, sizeof added.text, "%d:", score);
    for (int i = 0; i < count; i++)
        added.text[size++] = (char)('a' + darts[i]);
    buffer_append(all, &added, sizeof added);
}

static void play(const game *self, int start, int left, int *thrown, int count, buffer *all) {
    for (int i = 0; i < self->segments && count < self->rules.darts; i++) {
        int after = left - self->ring[i] * self->number[i];
        bool bust = after < 0 || (after == 1 && self->out_rule != 0) ||
                    (after == 0 && !meets(self->out_rule, self->ring[i]));
        if (bust || (count == 0 && !meets(self->in_rule, self->ring[i])))
            continue;
        thrown[count] = i;
        if (after > 0)
            play(self, start, after, thrown, count + 1, all);
        else if (!self->rules.exact || count + 1 == self->rules.darts)
            add_checkout(self, start, thrown, count + 1, all);
    }
}

/* Returns how many there were before. */
static size_t sort_unique(buffer *all) {
    size_t count = BUFFER_COUNT(checkout, all);
    checkout *items = BUFFER_ITEMS(checkout, all);
    size_t kept = 0;
    if (count > 0)
        qsort(items, count, sizeof *items, compare_checkouts);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || strcmp(items[kept - 1].text, items[i].text) != 0)
            items[kept++] = items[i];
    all->size = kept * sizeof *items;
    return count;
}

static void random_game(game *self, uint64_t seed) {
    *self = (game){.rules = TILESIFT_DARTS_RULES_INIT, .in_rule = (int)random_below(&seed, 3)};
    self->out_rule = (int)random_below(&seed, 3);
    self->ordered = random_below(&seed, 2);
    buffer board = {0};
    for (unsigned tries = 2 + random_below(&seed, MAX_SEGMENTS - 1); tries > 0; tries--) {
        char name[32];
        self->ring[self->segments] = 1 + (int)random_below(&seed, 4);
        self->number[self->segments] = 1 + (int)random_below(&seed, 4);
        (void)snprintf(name, sizeof name, "%c%d\n", " SDTQ"[self->ring[self->segments]],
                       self -> number[self->segments]);
        if (strstr(buffer_string(&board), name) == NULL) {
            buffer_append_string(&board, name);
            self->segments++;
        }
    }
    self->lowest = (int)(random_below(&seed, 2) * random_below(&seed, 40));
    self->highest = self->lowest + (int)random_below(&seed, 50);
    (void)snprintf(self->score_range, sizeof self->score_range, "%d-%d", self->lowest, self->highest);
    self->rules.board = write_file("board.txt", buffer_text(&board));
    self->rules.in_rule = rule_names[self->in_rule];
    self->rules.out_rule = rule_names[self->out_rule];
    self->rules.order = self->ordered ? "ordered" : "unordered";
    self->rules.score = self->score_range;
    self->rules.darts = 1 + (int)random_below(&seed, MAX_DARTS);
    self->rules.exact = random_below(&seed, 4) == 0;
    buffer_free(&board);
}

/* Adds the darts of `typed`, and returns how many they are. */
static int add_typed(const game *self, int score, text typed, buffer *all) {
    int darts[MAX_DARTS] = {0};
    int count = 0;
    for (text name; text_next_word(&typed, &name); count++) {
        require(count < MAX_DARTS);
        while (" SDTQ"[self->ring[darts[count]]] != name.data[0] ||
               self->number[darts[count]] != name.data[1] - '0')
            require(++darts[count] < self->segments);
    }
    require(count > 0 && meets(self->in_rule, self->ring[darts[0]]));
    add_checkout(self, score, darts, count, all);
    return count;
}

static void check_listing(const game *self, const tilesift_darts *darts, const buffer *wanted, int *fewest) {
    tilesift_error error;
    buffer content = {0};
    buffer listed = {0};
    assert_ok(tilesift_darts_list(darts, false, "list.csv", NULL, &error), error);
    read_file("list.csv", &content);
    text rest = text_of(buffer_string(&content));
    text line;
    text_next_line(&rest, &line);
    for (long previous = 0; text_next_line(&rest, &line);) {
        char *at = NULL;
        long score = strtol(line.data, &at, 10);
        long count = strtol(at + 1, &at, 10);
        assert_int_equal(add_typed(self, (int)score, text_between(at + 1, text_end(line)), &listed), count);
        assert_true(score * 10 + count >= previous);
        previous = score * 10 + count;
        fewest[score] = fewest[score] > 0 ? fewest[score] : (int)count;
    }
    assert_int_equal(sort_unique(&listed), BUFFER_COUNT(checkout, wanted));
    assert_true(text_equals(buffer_text(&listed), buffer_text(wanted)));
    buffer_free(&content);
    buffer_free(&listed);
}

static void check_routes(const game *self, const tilesift_darts *darts, const buffer *wanted,
                         const int *fewest) {
    for (int score = self->lowest; score <= self->highest; score++) {
        char route[TILESIFT_DARTS_TEXT_SIZE];
        tilesift_error error;
        assert_int_equal(tilesift_darts_route(darts, score, route, &error),
                         fewest[score] ? TILESIFT_OK : TILESIFT_NEGATIVE);
        if (fewest[score] == 0)
            continue;
        buffer found = {0};
        assert_int_equal(add_typed(self, score, text_of(route), &found), fewest[score]);
        require(wanted->data != NULL && found.data != NULL);
        assert_non_null(bsearch(found.data, wanted->data, BUFFER_COUNT(checkout, wanted), sizeof(checkout),
                                compare_checkouts));
        buffer_free(&found);
    }
}

static void everything_agrees_with_the_game(void **state) {
    (void)state;
    size_t total = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        game self;
        random_game(&self, seed);
        buffer wanted = {0};
        int thrown[MAX_DARTS] = {0};
        for (int start = self.lowest; start <= self.highest; start++)
            play(&self, start, start, thrown, 0, &wanted);
        sort_unique(&wanted);
        total += BUFFER_COUNT(checkout, &wanted);

        tilesift_darts *darts = NULL;
        tilesift_error error;
        char digits[TILESIFT_DARTS_TEXT_SIZE];
        int fewest[100] = {0};
        assert_ok(tilesift_darts_new(&self.rules, &darts, &error), error);
        assert_ok(tilesift_darts_count(darts, digits, &error), error);
        assert_int_equal(strtoull(digits, NULL, 10), BUFFER_COUNT(checkout, &wanted));
        check_listing(&self, darts, &wanted, fewest);
        check_routes(&self, darts, &wanted, fewest);
        tilesift_darts_free(darts);
        buffer_free(&wanted);
    }
    assert_true(total > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(everything_agrees_with_the_game)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
