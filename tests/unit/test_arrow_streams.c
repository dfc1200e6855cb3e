/* The life of a stream: who owns what, and when its threads start and end. */
#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/arrow_reader.h"

enum { WORDS = 1500000, SECONDS_UNTIL_HUNG = 60 };

static const char *const long_list[] = {"long"};
static tilesift_scorer *scorer;
static tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;

static int set_up(void **state) {
    tilesift_error error;
    buffer words = {0};
    int failed = enter_scratch_folder(state) || tilesift_scorer_new(NULL, &scorer, &error) != TILESIFT_OK;
    buffer_append_repeated(&words, "jazz\n", WORDS);
    write_file(long_list[0], buffer_text(&words));
    buffer_free(&words);
    run.threads = 3;
    return failed;
}

static int tear_down(void **state) {
    tilesift_scorer_free(scorer);
    return leave_scratch_folder(state);
}

static struct ArrowArrayStream open_stream(const char *const *paths, size_t count,
                                           const tilesift_batch_options *options) {
    struct ArrowArrayStream stream;
    tilesift_error error;
    assert_ok(tilesift_stream_lists(scorer, paths, count, options, &run, &stream, &error), error);
    return stream;
}

static struct ArrowArray next_batch(struct ArrowArrayStream *stream) {
    struct ArrowArray batch;
    require(stream->get_next(stream, &batch) == 0 && batch.release != NULL);
    return batch;
}

/* Returns what the stream last did. */
static int count_rows(struct ArrowArrayStream *stream, int64_t *rows) {
    int fault = 0;
    *rows = 0;
    for (struct ArrowArray batch; (fault = stream->get_next(stream, &batch)) == 0 && batch.release != NULL;) {
        *rows += batch.length;
        batch.release(&batch);
    }
    return fault;
}

static size_t count_entries(const char *path) {
    size_t count = 0;
    DIR *folder = opendir(path);
    require(folder != NULL);
    while (readdir(folder) != NULL)
        count++;
    closedir(folder);
    return count;
}

/* A thread that has been joined is listed for a moment longer. */
static void assert_at_most_threads(size_t most) {
    for (int waits = 0; count_entries("/proc/self/task") > most; waits++) {
        require(waits < 1000 * SECONDS_UNTIL_HUNG);
        usleep(1000);
    }
}

static void a_dropped_stream_leaves_no_thread_and_no_file(void **state) {
    (void)state;
    tilesift_batch_options sorted = TILESIFT_BATCH_OPTIONS_INIT;
    sorted.sort = "word";
    sorted.memory = "16M";
    size_t threads = 0;
    size_t files = count_entries("/proc/self/fd");
    for (int round = 0; round < 7; round++) {
        struct ArrowArrayStream stream = open_stream(long_list, 1, round % 2 ? &sorted : NULL);
        for (int read = 0; read < (round + 2) % 3; read++) {
            struct ArrowArray batch = next_batch(&stream);
            batch.release(&batch);
        }
        stream.release(&stream);
        /* libomp keeps the threads of the first round. */
        threads = round == 0 ? count_entries("/proc/self/task") : threads;
        assert_at_most_threads(threads);
        assert_int_equal(count_entries("/proc/self/fd"), files);
    }
}

static void a_column_outlives_its_batch_and_its_stream(void **state) {
    (void)state;
    struct ArrowArrayStream stream = open_stream(long_list, 1, NULL);
    struct ArrowSchema schema;
    require(stream.get_schema(&stream, &schema) == 0);
    struct ArrowArray batch = next_batch(&stream);
    struct ArrowArray scores = *batch.children[1];
    struct ArrowSchema field = *schema.children[1];
    batch.children[1]->release = NULL;
    schema.children[1]->release = NULL;
    stream.release(&stream);
    batch.release(&batch);
    schema.release(&schema);
    assert_string_equal(field.name, "score");
    assert_int_equal(((const int64_t *)scores.buffers[1])[scores.length - 1], 19);
    scores.release(&scores);
    field.release(&field);
}

static void a_fault_comes_after_the_rows_before_it(void **state) {
    (void)state;
    const char *const paths[] = {long_list[0],
                                 write_file("cut.gz", (text){"\x1F\x8B\x08\0\0\0\0\0\0\3K", 11})};
    struct ArrowArrayStream stream = open_stream(paths, COUNT_OF(paths), NULL);
    int64_t rows = 0;
    assert_int_equal(count_rows(&stream, &rows), EINVAL);
    assert_int_equal(rows, WORDS);
    assert_contains(stream.get_last_error(&stream), "cut.gz");
    assert_int_equal(count_rows(&stream, &rows), EINVAL);
    stream.release(&stream);
}

static void wrong_options_are_refused_at_once(void **state) {
    (void)state;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "report.csv";
    struct ArrowArrayStream stream;
    tilesift_error error;
    assert_int_equal(tilesift_stream_lists(scorer, long_list, 1, &options, NULL, &stream, &error),
                     TILESIFT_BAD_ARGUMENT);
    assert_null(stream.release);
    assert_int_not_equal(access(options.report, F_OK), 0);
}

static bool is_polled_enough(void *polls) {
    return atomic_fetch_add((atomic_int *)polls, 1) > 3;
}

static void a_reader_that_waits_can_cancel(void **state) {
    (void)state;
    atomic_int polls = 0;
    const char *pipe = "pipe";
    int64_t rows = 0;
    assert_int_equal(mkfifo(pipe, 0600), 0);
    FILE *silent = fopen(pipe, "r+");
    require(silent != NULL);
    run.context = &polls;
    run.cancelled = is_polled_enough;
    struct ArrowArrayStream stream = open_stream(&pipe, 1, NULL);
    run.cancelled = NULL;
    run.context = NULL;
    assert_int_equal(count_rows(&stream, &rows), ECANCELED);
    stream.release(&stream);
    assert_int_equal(fclose(silent), 0);
}

static bool works_in_the_child(struct ArrowArrayStream *begun, struct ArrowArrayStream *fresh) {
    int64_t rows = 0;
    bool is_refused =
        count_rows(begun, &rows) == EINVAL && strstr(begun->get_last_error(begun), "forked") != NULL;
    begun->release(begun);
    return is_refused && count_rows(fresh, &rows) == 0 && rows == WORDS;
}

static void a_child_reads_only_a_stream_that_was_not_begun(void **state) {
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || defined(__clang__)
    /* The sanitizers and libomp cannot follow a fork while threads run. */
    skip();
#endif
    struct ArrowArrayStream begun = open_stream(long_list, 1, NULL);
    struct ArrowArrayStream fresh = open_stream(long_list, 1, NULL);
    struct ArrowArray first = next_batch(&begun);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_UNTIL_HUNG);
        _exit(!works_in_the_child(&begun, &fresh));
    }
    int status = -1;
    int64_t rows = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(count_rows(&begun, &rows), 0);
    assert_int_equal(first.length + rows, WORDS);
    first.release(&first);
    begun.release(&begun);
    fresh.release(&fresh);
}

static void combinations_are_text_only_if_they_can_be_huge(void **state) {
    (void)state;
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.columns = "combinations";
    for (rules.max_length = 15; rules.max_length <= 64; rules.max_length += 49) {
        tilesift_scorer *own = NULL;
        struct ArrowArrayStream stream;
        struct ArrowSchema schema;
        tilesift_error error;
        assert_ok(tilesift_scorer_new(&rules, &own, &error), error);
        assert_ok(tilesift_stream_lists(own, long_list, 1, &options, NULL, &stream, &error), error);
        require(stream.get_schema(&stream, &schema) == 0);
        assert_string_equal(schema.children[0]->format, rules.max_length == 15 ? "l" : "u");
        schema.release(&schema);
        stream.release(&stream);
        tilesift_scorer_free(own);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_dropped_stream_leaves_no_thread_and_no_file),
                                       cmocka_unit_test(a_column_outlives_its_batch_and_its_stream),
                                       cmocka_unit_test(a_fault_comes_after_the_rows_before_it),
                                       cmocka_unit_test(wrong_options_are_refused_at_once),
                                       cmocka_unit_test(a_reader_that_waits_can_cancel),
                                       cmocka_unit_test(a_child_reads_only_a_stream_that_was_not_begun),
                                       cmocka_unit_test(combinations_are_text_only_if_they_can_be_huge)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
