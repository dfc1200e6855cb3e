/* The public headers as a program meets them. */
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.h"
#include "tilesift/tilesift.h"

static void assert_file_holds(const char *path, const char *wanted) {
    buffer content = {0};
    read_file(path, &content);
    assert_string_equal(buffer_string(&content), wanted);
    buffer_free(&content);
}

static void a_position_states_its_bonus_unless_the_rules_do(void **state) {
    (void)state;
    static const char position[] = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 AEINRST/ 0/0 0 bb 35;";
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    tilesift_error error;
    rules.lexicon = write_file("lexicon", text_of("retains\n"));
    assert_ok(tilesift_game_list_position_moves(&rules, position, 1, "moves", NULL, &error), error);
    assert_file_holds("moves", "square,word,score,leave\n8B,RETAINS,51,\n");
    rules.bonus = 50;
    assert_ok(tilesift_game_list_position_moves(&rules, position, 1, "moves", NULL, &error), error);
    assert_file_holds("moves", "square,word,score,leave\n8B,RETAINS,66,\n");
}

static void words_may_keep_their_line_ends(void **state) {
    (void)state;
    const char *const words[] = {"jazz\n", " jazz \r\n", "\n", "ja\nzz"};
    const tilesift_verdict wanted[] = {{TILESIFT_WORD_OK, 19, 1, 4},
                                       {TILESIFT_WORD_OK, 19, 1, 4},
                                       {TILESIFT_WORD_TOO_SHORT, 0, 0, 0},
                                       {TILESIFT_WORD_BAD_CHAR, 0, 0, 0}};
    tilesift_verdict verdicts[COUNT_OF(words)];
    tilesift_scorer *scorer = NULL;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(NULL, &scorer, &error), error);
    assert_ok(tilesift_score_words(scorer, words, COUNT_OF(words), verdicts, &error), error);
    assert_memory_equal(verdicts, wanted, sizeof wanted);
    tilesift_scorer_free(scorer);
}

static void a_missing_output_is_an_error(void **state) {
    (void)state;
    tilesift_darts *darts = NULL;
    tilesift_error error;
    assert_ok(tilesift_darts_new(NULL, &darts, &error), error);
    assert_int_equal(tilesift_darts_list(darts, false, NULL, NULL, &error), TILESIFT_BAD_ARGUMENT);
    assert_int_equal(tilesift_darts_chart(darts, TILESIFT_CHART_CSV, NULL, &error), TILESIFT_BAD_ARGUMENT);
    assert_int_equal(tilesift_pack(write_file("list", text_of("ox\n")), NULL, NULL, &error),
                     TILESIFT_BAD_ARGUMENT);
    tilesift_darts_free(darts);
}

static void a_game_is_described_in_memory_and_spares_its_lexicon(void **state) {
    (void)state;
    const char *const players[] = {"first", "second"};
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    tilesift_game *game = NULL;
    tilesift_error error;
    char *described = NULL;
    buffer shown = {0};
    rules.lexicon = write_file("lexicon", text_of("ox\n"));
    assert_ok(tilesift_game_new(&rules, players, 2, 1, NULL, &game, &error), error);
    assert_ok(tilesift_game_describe(game, TILESIFT_GAME_JSON, &described, &error), error);
    assert_ok(tilesift_game_show(game, TILESIFT_GAME_JSON, "shown", &error), error);
    read_file("shown", &shown);
    assert_string_equal(described, buffer_string(&shown));
    assert_non_null(strstr(described, "\"rack\""));
    assert_int_equal(tilesift_game_save(game, "lexicon", true, &error), TILESIFT_BAD_ARGUMENT);
    free(described);
    buffer_free(&shown);
    tilesift_game_free(game);
}

static void a_saved_game_is_replaced_only_by_saving(void **state) {
    (void)state;
    tilesift_game *game = NULL;
    tilesift_error error;
    assert_ok(tilesift_game_load(FIXTURES "/format-1/game.json", &game, &error), error);
    assert_ok(tilesift_game_undo(game, &error), error);
    assert_ok(tilesift_game_play(game, "pass\r\n", &error), error);
    assert_ok(tilesift_game_save(game, "game.json", true, &error), error);
    tilesift_game_free(game);
    assert_ok(tilesift_game_load("game.json", &game, &error), error);
    assert_int_equal(tilesift_game_show(game, TILESIFT_GAME_JSON, "./game.json", &error),
                     TILESIFT_BAD_ARGUMENT);
    assert_int_equal(tilesift_game_list_moves(game, 1, "game.json", &error), TILESIFT_BAD_ARGUMENT);
    assert_ok(tilesift_game_save(game, "game.json", true, &error), error);
    tilesift_game_free(game);
}

static tilesift_scorer *english(void) {
    tilesift_scorer *scorer = NULL;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(NULL, &scorer, &error), error);
    return scorer;
}

static void lists_are_checked_and_compared(void **state) {
    (void)state;
    tilesift_scorer *scorer = english();
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    tilesift_error error;
    const char *list = "old";
    write_file("old", text_of("ox\njazz\nox\n"));
    write_file("new", text_of("jazz\nquiz\n"));
    assert_int_equal(tilesift_check_lists(scorer, &list, 1, NULL, false, NULL, NULL, &error),
                     TILESIFT_BAD_ARGUMENT);
    assert_int_equal(tilesift_diff_lists(scorer, "old", "new", &options, NULL, &error),
                     TILESIFT_BAD_ARGUMENT);
    options.report = "rows";
    assert_int_equal(tilesift_check_lists(scorer, &list, 1, NULL, false, &options, NULL, &error),
                     TILESIFT_NEGATIVE);
    assert_file_holds("rows", "file,line,word,problem,detail\nold,3,ox,duplicate,1\n");
    assert_ok(tilesift_check_lists(scorer, &list, 1, "duplicate", false, &options, NULL, &error), error);
    assert_int_equal(tilesift_check_lists(scorer, &list, 1, "duplicate", true, &options, NULL, &error),
                     TILESIFT_NEGATIVE);
    options.columns = "word";
    assert_int_equal(tilesift_check_lists(scorer, &list, 1, NULL, false, &options, NULL, &error),
                     TILESIFT_BAD_ARGUMENT);
    options.shard = "1/2";
    assert_int_equal(tilesift_diff_lists(scorer, "old", "new", &options, NULL, &error),
                     TILESIFT_BAD_ARGUMENT);
    options.shard = NULL;
    assert_int_equal(tilesift_diff_lists(scorer, "old", "new", &options, NULL, &error), TILESIFT_NEGATIVE);
    assert_file_holds("rows", "change,word\nremoved,ox\nadded,quiz\n");
    assert_ok(tilesift_pack_graph(scorer, "new", NULL, "new.kwg", NULL, &error), error);
    assert_ok(tilesift_diff_lists(scorer, "new", "new.kwg", &options, NULL, &error), error);
    tilesift_scorer_free(scorer);
}

static void single_words_are_scored_and_explained(void **state) {
    (void)state;
    const char *const words[] = {"jazz", "pizzazz"};
    tilesift_scorer *scorer = english();
    tilesift_verdict verdict;
    tilesift_error error;
    assert_ok(tilesift_score_word(scorer, "jazz\nband", 5, &verdict, &error), error);
    assert_memory_equal(&verdict, (&(tilesift_verdict){TILESIFT_WORD_OK, 19, 1, 4}), sizeof verdict);
    assert_ok(tilesift_answer_words(scorer, words, 2, false, "answers", NULL, &error), error);
    assert_file_holds("answers", "19\nInvalid\n");
    assert_ok(tilesift_answer_words(scorer, words, 1, true, "answers", NULL, &error), error);
    assert_file_holds("answers", "19  jazz = J 8 + A 1 + Z 10 + z 0 (blank)\n");
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.lexicons = (const char *const[]){"lexicon", NULL};
    write_file("lexicon", text_of("pizzazz\n"));
    assert_ok(tilesift_answer_words_with_lexicons(scorer, words, 1, true, &options, "answers", NULL, &error),
              error);
    assert_file_holds("answers", "Invalid  jazz is not listed in lexicon\n");
    tilesift_scorer_free(scorer);
}

static void a_written_tile_set_can_be_used(void **state) {
    (void)state;
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    tilesift_scorer *scorer = NULL;
    tilesift_verdict verdict;
    tilesift_error error;
    rules.tiles = "tiles.csv";
    assert_ok(tilesift_write_tiles("spanish", rules.tiles, &error), error);
    assert_int_equal(tilesift_write_tiles(rules.tiles, rules.tiles, &error), TILESIFT_BAD_ARGUMENT);
    assert_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
    assert_ok(tilesift_score_word(scorer, "chicha", 6, &verdict, &error), error);
    assert_int_equal(verdict.score, 7);
    tilesift_scorer_free(scorer);
}

static void count_message(void *count, const char *message) {
    (void)message;
    ++*(int *)count;
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void run_options_stop_one_darts_call_and_not_the_next(void **state) {
    (void)state;
    const tilesift_run_options run = {.cancelled = always};
    char answer[TILESIFT_DARTS_TEXT_SIZE];
    tilesift_darts *darts = NULL;
    tilesift_error error;
    write_file("chart", text_of("40,D20\n"));
    assert_ok(tilesift_darts_new(NULL, &darts, &error), error);
    assert_int_equal(tilesift_darts_count_with_run(darts, answer, &run, &error), TILESIFT_CANCELLED);
    assert_int_equal(tilesift_darts_route_with_run(darts, 170, answer, &run, &error), TILESIFT_CANCELLED);
    assert_int_equal(tilesift_darts_count_by_score_with_run(darts, "out", &run, &error), TILESIFT_CANCELLED);
    assert_int_equal(tilesift_darts_check_with_run(darts, "chart", "out", &run, &error), TILESIFT_CANCELLED);
    assert_int_equal(
        tilesift_darts_chart_with_run(darts, NULL, TILESIFT_CHART_CSV, "out", NULL, &run, &error),
        TILESIFT_CANCELLED);
    assert_ok(tilesift_darts_route(darts, 170, answer, &error), error);
    assert_string_equal(answer, "T20 T20 D25");
    tilesift_darts_free(darts);
}

static void a_chart_and_its_page_appear_together(void **state) {
    (void)state;
    tilesift_darts_rules rules = TILESIFT_DARTS_RULES_INIT;
    tilesift_darts *darts = NULL;
    tilesift_error error;
    rules.score = "40";
    assert_ok(tilesift_darts_new(&rules, &darts, &error), error);
    assert_int_equal(
        tilesift_darts_chart_with_run(darts, NULL, TILESIFT_CHART_CSV, "page", "page", NULL, &error),
        TILESIFT_BAD_ARGUMENT);
    assert_int_equal(
        tilesift_darts_chart_with_run(darts, NULL, TILESIFT_CHART_CSV, "missing/table", "page", NULL, &error),
        TILESIFT_SYSTEM_ERROR);
    assert_int_not_equal(access("page", F_OK), 0);
    assert_ok(tilesift_darts_chart_with_run(darts, NULL, TILESIFT_CHART_CSV, "table", "page", NULL, &error),
              error);
    assert_int_equal(access("page", F_OK), 0);
    assert_file_holds("table", "score,checkout\n40,D20\n");
    tilesift_darts_free(darts);
}

static void assert_described(tilesift_status status, char **description, const char *wanted) {
    assert_int_equal(status, TILESIFT_OK);
    assert_string_equal(*description, wanted);
    free(*description);
}

/* Every tile is an A, so that the deal does not matter. */
static void a_player_can_ask_without_moving(void **state) {
    (void)state;
    const char *const players[] = {"first", "second"};
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    tilesift_game *game = NULL;
    tilesift_error error;
    char *said = NULL;
    bool is_word = false;
    rules.tiles = "a.csv";
    rules.lexicon = "a.txt";
    write_file(rules.tiles, text_of("tile,count,points\nA,30,1\n"));
    write_file(rules.lexicon, text_of("aa\n"));
    assert_ok(tilesift_game_new(&rules, players, 2, 1, NULL, &game, &error), error);
    assert_ok(tilesift_game_save(game, "a.json", true, &error), error);
    tilesift_game_free(game);
    assert_ok(tilesift_game_load("a.json", &game, &error), error);
    assert_ok(tilesift_game_has_word(game, "aaa", 2, &is_word, &error), error);
    assert_true(is_word);
    assert_ok(tilesift_game_has_word(game, "aaa", 3, &is_word, &error), error);
    assert_false(is_word);
    assert_described(tilesift_game_describe_hints(game, 1, &said, &error), &said,
                     "    4  8G AA  equity 4.000\n");
    assert_int_equal(tilesift_game_set_strategy(game, "leaves", NULL, NULL, &error), TILESIFT_BAD_ARGUMENT);
    assert_ok(tilesift_game_set_strategy(game, "score", NULL, NULL, &error), error);
    assert_described(tilesift_game_describe_hints(game, 1, &said, &error), &said, "    4  8G AA\n");
    assert_described(tilesift_game_describe_unseen(game, &said, &error), &said,
                     "23 unseen, of which 16 in the bag:\n  A 23\n");
    assert_ok(tilesift_game_play(game, "8G AA", &error), error);
    assert_int_equal(tilesift_game_move_count(game), 1);
    assert_described(tilesift_game_describe_move(game, 0, &said, &error), &said, "first played 8G AA for 4");
    assert_int_equal(tilesift_game_describe_move(game, 1, &said, &error), TILESIFT_BAD_ARGUMENT);
    assert_null(said);
    assert_ok(tilesift_game_resume(game, NULL, NULL, NULL, &error), error);
    assert_int_equal(tilesift_game_resume(game, NULL, "missing", NULL, &error), TILESIFT_SYSTEM_ERROR);
    tilesift_game_free(game);
}

static void a_record_is_studied_at_a_turn(void **state) {
    (void)state;
    const char *const records[] = {"missing", "gone", "ox.gcg"};
    int skipped = 0;
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    tilesift_error error;
    buffer shown = {0};
    rules.lexicon = "ox.txt";
    write_file(rules.lexicon, text_of("ox\n"));
    write_file("ox.gcg", text_of("#player1 a a\n#player2 b b\n>a: ABCDEOX 8G OX +18 18\n"));
    assert_ok(tilesift_game_list_file_moves(&rules, "ox.gcg", 1, 1, "moves", NULL, &error), error);
    assert_file_holds("moves", "square,word,score,leave\n8G,OX,18,ABCDE\n");
    assert_ok(tilesift_game_show_file(NULL, "ox.gcg", -1, TILESIFT_GAME_JSON, "shown", NULL, &error), error);
    read_file("shown", &shown);
    assert_non_null(strstr(buffer_string(&shown), "/6OX7/"));
    buffer_free(&shown);
    const tilesift_run_options run = {.context = &skipped, .skipped = count_message};
    assert_int_equal(tilesift_game_audit(NULL, records, 3, "audit", &run, &error), TILESIFT_SYSTEM_ERROR);
    assert_int_equal(skipped, 1);
}

static tilesift_status pack_on_threads(tilesift_error *error) {
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = 3;
    return tilesift_pack("list", "packed.zst", &run, error);
}

static void threads_work_again_after_a_fork(void **state) {
    enum { SECONDS_UNTIL_HUNG = 60 };
    (void)state;
    tilesift_error error;
    int status = -1;
    write_file("list", text_of("ox\n"));
    assert_ok(pack_on_threads(&error), error);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_UNTIL_HUNG);
        _exit((int)pack_on_threads(&error));
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_states_its_bonus_unless_the_rules_do),
        cmocka_unit_test(words_may_keep_their_line_ends),
        cmocka_unit_test(a_missing_output_is_an_error),
        cmocka_unit_test(a_game_is_described_in_memory_and_spares_its_lexicon),
        cmocka_unit_test(a_saved_game_is_replaced_only_by_saving),
        cmocka_unit_test(lists_are_checked_and_compared),
        cmocka_unit_test(single_words_are_scored_and_explained),
        cmocka_unit_test(a_written_tile_set_can_be_used),
        cmocka_unit_test(run_options_stop_one_darts_call_and_not_the_next),
        cmocka_unit_test(a_chart_and_its_page_appear_together),
        cmocka_unit_test(a_player_can_ask_without_moving),
        cmocka_unit_test(a_record_is_studied_at_a_turn),
        cmocka_unit_test(threads_work_again_after_a_fork),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
