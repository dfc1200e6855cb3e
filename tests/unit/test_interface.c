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
        cmocka_unit_test(threads_work_again_after_a_fork),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
