/* Each use of spilling, on random lists, against the same run in memory. */
#include <stdio.h>

#include "engine/run/score_run.h"
#include "support/testing.h"

/* A list's first block holds the sample that its layout is told from, so it must be well over that. */
enum { ROUNDS = 4, ENTRIES = 9000 };

#define PICK(array, seed) ((array)[random_below(seed, COUNT_OF(array))])

typedef enum { LEXICON, EXCLUDE, JOIN, UNIQUE, UNIQUE_BY, RANKED, GROUPS, TOGETHER, CHECK, DIFF, USES } use;

/* Words repeat in either case. Some are too long for a key's own bytes, and some cannot be spelled. */
static void write_table(const char *path, const char *field, uint64_t *seed) {
    static const char *const pieces[] = {"a", "A",  "e",  "t", "T", "s",
                                         "r", "in", "qu", "é", "'", "understandings"};
    buffer table = {0};
    buffer_printf(&table, "word,%s\n", field);
    for (size_t i = 0; i < ENTRIES; i++) {
        for (unsigned left = 1 + random_below(seed, 5); left > 0; left--)
            buffer_append_string(&table, PICK(pieces, seed));
        buffer_printf(&table, ",%u\n", random_below(seed, 50));
    }
    write_file(path, buffer_text(&table));
    buffer_free(&table);
}

static tilesift_status run_use(use which, score_request request, tilesift_error *error) {
    static const char *const other[] = {"other.csv", NULL};
    static const char *const third[] = {"third.csv", NULL};
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.groups = "report";
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = which == GROUPS ? NULL : "report";
    options.summary = which == GROUPS ? &outputs : NULL;
    options.by = which == GROUPS ? "word" : NULL;
    options.columns = which == GROUPS || which == CHECK ? NULL : "word,line,n";
    options.lexicons = which == LEXICON || which == TOGETHER ? other : NULL;
    options.excludes = which == EXCLUDE || which == TOGETHER ? third : NULL;
    options.joins = which == JOIN || which == TOGETHER ? other : NULL;
    options.keep = options.joins != NULL ? "count" : NULL;
    options.unique = which == UNIQUE || which == RANKED || which == TOGETHER;
    options.unique_by = which == UNIQUE_BY ? "alphagram" : NULL;
    options.sort = which == RANKED ? "n" : NULL;
    request.options = &options;
    return error_status(which == CHECK  ? score_run_check(&request, NULL, true, error)
                        : which == DIFF ? score_run_diff(&request, error)
                                        : score_run_execute(&request, error),
                        error);
}

static void take_report(use which, score_request request, buffer *report) {
    tilesift_error error;
    tilesift_status status = run_use(which, request, &error);
    if (status != (which >= CHECK ? TILESIFT_NEGATIVE : TILESIFT_OK))
        fail_msg("use %d: %s", (int)which, status == TILESIFT_OK ? "no row" : error.message);
    read_file("report", report);
    assert_int_equal(remove("report"), 0);
}

static void a_run_that_spills_writes_the_same(void **state) {
    (void)state;
    static const char *const paths[] = {"first.csv", "second.csv"};
    static const size_t chunk_sizes[] = {500, 4000, 1 << 17};
    static const size_t memories[] = {1, 4000, 20000};
    tilesift_error error;
    tilesift_scorer *scorer = NULL;
    assert_ok(tilesift_scorer_new(NULL, &scorer, &error), error);
    buffer wanted = {0};
    buffer got = {0};
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;
        write_table(paths[0], "n", &seed);
        write_table(paths[1], "n", &seed);
        write_table("other.csv", "count", &seed);
        write_table("third.csv", "count", &seed);
        for (use which = 0; which < USES; which++) {
            tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
            run.threads = 1 + (int)random_below(&seed, 3);
            score_request request = {scorer, paths, COUNT_OF(paths), NULL, &run, PICK(chunk_sizes, &seed), 0};
            /* With no folder to spill to, only the run that has enough memory can end well. */
            assert_int_equal(setenv("TMPDIR", "missing", true), 0);
            take_report(which, request, &wanted);
            assert_true(wanted.size > 100);
            request.memory = PICK(memories, &seed);
            /* Large blocks may all be under way before the memory is found to be full. */
            if (request.chunk_size < 1 << 17 && run_use(which, request, &error) != TILESIFT_SYSTEM_ERROR)
                fail_msg("use %d did not spill in %zu bytes", (int)which, request.memory);
            assert_int_equal(setenv("TMPDIR", ".", true), 0);
            take_report(which, request, &got);
            assert_same_text(buffer_text(&got), buffer_text(&wanted));
        }
    }
    buffer_free(&wanted);
    buffer_free(&got);
    tilesift_scorer_free(scorer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_run_that_spills_writes_the_same)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
