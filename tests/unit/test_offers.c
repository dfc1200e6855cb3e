/* A question about a list, and its answer, through the public headers. */
#include "support/testing.h"
#include "tilesift/tilesift.h"

static const char cards[] = "Animal;Tier\notter;Otter\nbadger;Dachs\nheron;Reiher\n";

static void assert_offers(tilesift_status status, const tilesift_error *error, const char *prefix) {
    assert_int_equal(status, TILESIFT_BAD_INPUT);
    text rest = text_of(error->message);
    text line;
    text_next_line(&rest, &line);
    size_t offers = 0;
    for (; text_next_line(&rest, &line); offers++) {
        assert_true(text_starts_with(line, prefix));
        assert_true(text_ends_with(line, "heron") || text_ends_with(line, "Reiher") ||
                    text_ends_with(line, "badger") || text_ends_with(line, "Dachs"));
    }
    assert_in_range(offers, 3, 6);
}

/* With this path, the offers lie past the first KiB of the message. */
static const char *write_cards(buffer *path) {
    buffer_append_repeated(path, "./", 500);
    buffer_append_string(path, write_file("cards.csv", text_of(cards)));
    return buffer_string(path);
}

static void a_report_asks_and_takes_the_answer(void **state) {
    (void)state;
    buffer held = {0};
    const char *path = write_cards(&held);
    tilesift_scorer *scorer = NULL;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(NULL, &scorer, &error), error);
    assert_offers(tilesift_score_lists(scorer, &path, 1, &options, NULL, &error), &error, "  --");
    options.separator = ";";
    options.field = "1";
    options.skip = 1;
    options.lexicons = (const char *const[]){path, NULL};
    assert_offers(tilesift_score_lists(scorer, &path, 1, &options, NULL, &error), &error, "  --list-");
    options.list_field = "1";
    options.list_skip = 2;
    options.skip_last = 1;
    options.report = "report";
    options.to = "jsonl";
    options.columns = "word";
    assert_ok(tilesift_score_lists(scorer, &path, 1, &options, NULL, &error), error);
    buffer report = {0};
    read_file("report", &report);
    assert_string_equal(buffer_string(&report), "{\"word\":\"badger\"}\n");
    buffer_free(&report);
    buffer_free(&held);
    tilesift_scorer_free(scorer);
}

static void a_game_asks_and_takes_the_answer(void **state) {
    (void)state;
    buffer held = {0};
    const char *const players[] = {"Ann", "Bo"};
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    tilesift_game *game = NULL;
    tilesift_error error;
    rules.lexicon = write_cards(&held);
    assert_offers(tilesift_game_new(&rules, players, 2, 1, NULL, &game, &error), &error, "  --list-");
    rules.list_field = "2";
    rules.list_skip = rules.list_skip_last = 1;
    assert_ok(tilesift_game_new(&rules, players, 2, 1, NULL, &game, &error), error);
    const char *const words[] = {"tier", "dachs", "reiher"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        bool is_word = false;
        assert_ok(tilesift_game_has_word(game, words[i], strlen(words[i]), &is_word, &error), error);
        assert_int_equal(is_word, i == 1);
    }
    tilesift_game_free(game);
    buffer_free(&held);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_report_asks_and_takes_the_answer),
                                       cmocka_unit_test(a_game_asks_and_takes_the_answer)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
