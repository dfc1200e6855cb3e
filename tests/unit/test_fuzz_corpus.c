/* Replays the fuzzers' seeds, which must be accepted, and their findings, which must do no harm. */
#include <glob.h>
#include <stdio.h>

#include "support/fuzz_targets.h"
#include "support/testing.h"

static void replay(void **state) {
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name != NULL; target++) {
        char pattern[4096];
        glob_t found;
        (void)snprintf(pattern, sizeof pattern, FIXTURES "/../fuzz/corpus/%s/*", target->name);
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            buffer content = {0};
            read_file(found.gl_pathv[i], &content);
            if (!target->run(buffer_text(&content)) &&
                strstr(strrchr(found.gl_pathv[i], '/'), "/seed") != NULL)
                fail_msg("%s was refused", found.gl_pathv[i]);
            buffer_free(&content);
        }
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(replay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
