/* Sorts and sets at the sizes where they change their ways, and their cancellation. */
#include <stdatomic.h>
#include <stdio.h>

#include "engine/run/score_run.h"
#include "support/testing.h"

enum { LETTERS = 26, WORD_SIZE = 5, SPELLINGS = 40000, COPIES = 2, SMALL_CHUNK = 64 };

static void append_word(buffer *out, unsigned number) {
    char word[WORD_SIZE];
    for (size_t place = WORD_SIZE; place-- > 0; number /= LETTERS)
        word[place] = (char)('a' + number % LETTERS);
    buffer_append(out, word, sizeof word);
}

/* It goes through every spelling once in SPELLINGS lines, in a scattered order. */
static unsigned number_on_line(unsigned line) {
    return line * 7919 % SPELLINGS;
}

static int make_list(void **state) {
    int status = enter_scratch_folder(state);
    buffer list = {0};
    for (unsigned line = 1; line <= COPIES * SPELLINGS; line++) {
        append_word(&list, number_on_line(line));
        buffer_append_byte(&list, '\n');
    }
    write_file("list", buffer_text(&list));
    buffer_free(&list);
    return status;
}

static tilesift_batch_options report_options(void) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "report";
    options.columns = "word,line";
    options.no_header = true;
    return options;
}

static bool run_report(const tilesift_batch_options *options, const tilesift_run_options *run,
                       size_t chunk_size, size_t memory, tilesift_error *error) {
    const char *path = "list";
    tilesift_scorer *scorer = NULL;
    assert_ok(tilesift_scorer_new(NULL, &scorer, error), *error);
    bool done =
        score_run_execute(&(score_request){scorer, &path, 1, options, run, chunk_size, memory}, error);
    tilesift_scorer_free(scorer);
    return done;
}

static void append_sorted_rows(buffer *out, unsigned spellings, unsigned copies) {
    static unsigned first_line[SPELLINGS];
    for (unsigned line = 1; line <= SPELLINGS; line++)
        first_line[number_on_line(line)] = line;
    for (unsigned row = 0; row < spellings * copies; row++) {
        append_word(out, row / copies);
        buffer_printf(out, ",%u\n", first_line[row / copies] + row % copies * SPELLINGS);
    }
}

/* Thousands of runs are merged in memory, spilled, or spilled and merged in several passes. */
static void a_sort_of_thousands_of_runs_is_stable(void **state) {
    (void)state;
    static const size_t memories[] = {0, 1 << 20, 30000};
    for (unsigned round = 0; round < 3 * COUNT_OF(memories); round++) {
        tilesift_batch_options options = report_options();
        options.sort = "word";
        options.unique = round % 3 == 1;
        options.top = round % 3 == 2 ? SPELLINGS / 2 : -1;
        tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
        run.threads = 1 + (int)(round % 2) * 2;
        buffer wanted = {0};
        buffer got = {0};
        append_sorted_rows(&wanted, options.top < 0 ? SPELLINGS : (unsigned)options.top / COPIES,
                           options.unique ? 1 : COPIES);
        tilesift_error error;
        assert_succeeds(run_report(&options, &run, SMALL_CHUNK, memories[round / 3], &error), error);
        read_file("report", &got);
        assert_same_text(buffer_text(&got), buffer_text(&wanted));
        buffer_free(&wanted);
        buffer_free(&got);
    }
}

static bool has_run_out(void *polls_left) {
    return atomic_fetch_sub((atomic_long *)polls_left, 1) <= 0;
}

/* Cancels at points all through a run, from loading the lexicon to the last merge. */
static void every_phase_can_be_cancelled(void **state) {
    (void)state;
    enum { PLENTY = 1 << 30, POINTS = 12, CHUNK = 1 << 14, MEMORY = 1 << 20 };
    tilesift_batch_options options = report_options();
    options.lexicons = (const char *const[]){"list", NULL};
    options.unique = true;
    options.sort = "word";
    for (int threads = 1; threads <= 3; threads += 2) {
        atomic_long polls_left = PLENTY;
        tilesift_run_options run = {.threads = threads, .context = &polls_left, .cancelled = has_run_out};
        tilesift_error error;
        assert_succeeds(run_report(&options, &run, CHUNK, MEMORY, &error), error);
        long polls = PLENTY - polls_left;
        assert_true(polls > POINTS);
        for (long point = 0; point < POINTS; point++) {
            polls_left = polls * point / POINTS;
            write_file("report", text_of("older"));
            bool done = run_report(&options, &run, CHUNK, MEMORY, &error);
            /* With several threads, the number of polls varies. */
            if (threads > 1 && polls_left >= 0)
                continue;
            assert_false(done);
            assert_int_equal(error.status, TILESIFT_CANCELLED);
            buffer got = {0};
            read_file("report", &got);
            assert_same_text(buffer_text(&got), text_of("older"));
            buffer_free(&got);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sort_of_thousands_of_runs_is_stable),
                                       cmocka_unit_test(every_phase_can_be_cancelled)};
    return cmocka_run_group_tests(tests, make_list, leave_scratch_folder);
}
