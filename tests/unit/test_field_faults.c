/* Fails in turn each allocation of a run with typed or joined fields. The run must end in a clear error,
 * or else give the right result. */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>

#include "engine/run/score_run.h"
#include "support/testing.h"

static atomic_long countdown;

static bool fails_now(void) {
    bool fails = atomic_load(&countdown) > 0 && atomic_fetch_sub(&countdown, 1) == 1;
    errno = fails ? ENOMEM : errno;
    return fails;
}

#define WRAP(name, parameters, arguments)                                                                    \
    void *__real_##name parameters;                                                                          \
    void *__wrap_##name parameters;                                                                          \
    void *__wrap_##name parameters {                                                                         \
        return fails_now() ? NULL : __real_##name arguments;                                                 \
    }

// clang-format off
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(realloc, (void *old, size_t size), (old, size))
// clang-format on

static const char *const joined_lists[] = {"counts.csv", "notes.jsonl", NULL};

/* The blocks and the memory are so small that a sort spills. */
static void fail_each_allocation(const tilesift_batch_options *options, const char *output) {
    enum { CHUNK = 32, MEMORY = 1 };
    const char *path = "table.csv";
    write_file(path, text_of("word;n;pos\ntea;1,5;noun\nEat;+3;verb\neat;2e1;VERB\nox;;é\nit's;4;other\n"));
    write_file("counts.csv", text_of("word,n,count\neat,a,1\nEat,b,20\nEAT,c,3\ntea,d,\n"));
    write_file("notes.jsonl", text_of("{\"word\": \"ox\", \"note\": \"_x0041_\"}\n"));
    tilesift_error error;
    tilesift_scorer *scorer = NULL;
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    buffer wanted = {0};
    buffer got = {0};
    assert_ok(tilesift_scorer_new(NULL, &scorer, &error), error);
    score_request request = {scorer, &path, 1, options, &run, CHUNK, MEMORY};
    assert_succeeds(score_run_execute(&request, &error), error);
    read_file(output, &wanted);
    assert_int_equal(remove(output), 0);
    for (run.threads = 1; run.threads <= 3; run.threads += 2) {
        long errors = 0;
        for (long point = 1, left = 0; left == 0; point++) {
            atomic_store(&countdown, point);
            bool done = score_run_execute(&request, &error);
            left = atomic_exchange(&countdown, 0);
            if (!done && error.status != TILESIFT_NO_MEMORY && error.status != TILESIFT_SYSTEM_ERROR)
                fail_msg("point %ld gave a misleading error: %s", point, error.message);
            if (done) {
                read_file(output, &got);
                assert_same_text(buffer_text(&got), buffer_text(&wanted));
            }
            /* A failure leaves no file. Replacing one would wait for the disk each time. */
            assert_int_equal(remove(output) == 0, done);
            errors += !done;
        }
        assert_true(errors > 5);
    }
    tilesift_scorer_free(scorer);
    buffer_free(&wanted);
    buffer_free(&got);
}

static void a_joined_and_filtered_array(void **state) {
    (void)state;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "out.json";
    options.joins = joined_lists;
    options.keep = "all";
    options.type = "count=real";
    options.where = (const char *const[]){"pos=noun|verb|É", "n!=4-5", "length<9", NULL};
    fail_each_allocation(&options, options.report);
}

static void the_first_repeats_of_a_sort(void **state) {
    (void)state;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "out.tsv";
    options.sort = "n";
    options.unique_by = "alphagram";
    fail_each_allocation(&options, options.report);
}

static void a_workbook(void **state) {
    (void)state;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "out.xlsx";
    options.columns = "word,score,combinations,n,pos";
    fail_each_allocation(&options, options.report);
}

static void groups_by_a_pair(void **state) {
    (void)state;
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.groups = "out.csv";
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.summary = &outputs;
    options.joins = joined_lists;
    options.by = "count,pos";
    fail_each_allocation(&options, outputs.groups);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_joined_and_filtered_array),
                                       cmocka_unit_test(the_first_repeats_of_a_sort),
                                       cmocka_unit_test(a_workbook), cmocka_unit_test(groups_by_a_pair)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
