/* Every kernel that this CPU can run, against the oracle, between guard pages. */
#include <stdio.h>

#include "engine/writers/row_writer.h"
#include "reader/lines/lines.h"
#include "reader/split/scored_batch.h"
#include "support/oracle.h"

enum { SETS = 120, ENTRIES = BATCH_ENTRIES + 1000 };

typedef struct {
    record_splitter splitter;
    entry_batch batch;
    scorer_space scoring;
    row_writer_space writing;
} line_of_batches;

/* Returns how many entries the kernel deferred. The block has just the byte before it and the padding after
 * it that a reader promises. */
static size_t report_between_guards(const tilesift_scorer *scorer, text lines, bool at_end, buffer *out) {
    guarded memory = guarded_new(1 + lines.size + BUFFER_PADDING, at_end);
    memory.data[0] = '\n';
    memcpy(memory.data + 1, lines.data, lines.size);
    list_block block = {.text = {{.data = memory.data, .size = 1 + lines.size}, 1},
                        .layout.format = &lines_format};
    strcpy(block.layout.reading.encoding, "UTF-8");
    list_settings settings = {.isa = scorer->isa};
    line_of_batches *line = aligned_calloc(1, sizeof *line);
    require(line != NULL);
    kept_fields none = {0};
    column_catalog columns = {0};
    row_writer writer;
    tilesift_error error;
    assert_succeeds(catalog_init(&columns, NULL, NULL, &none, &error) &&
                        row_writer_init(&writer, scorer, &columns,
                                        &(report_dialect){.form = REPORT_CSV, .csv = {",", true}}, &error),
                    error);
    size_t deferred = 0;
    for (splitter_begin(&line->splitter, &block, &settings); splitter_next(&line->splitter, &line->batch);) {
        assert_succeeds(scorer_judge_batch(scorer, &line->splitter, true, &line->scoring, &error) &&
                            row_writer_write(&writer, &line->batch, &line->writing, out, NULL, &error),
                        error);
        deferred += line->scoring.kernel.deferred_count;
    }
    assert_int_equal(block.tally.lines, text_count_line_ends(lines));
    row_writer_free(&writer);
    catalog_free(&columns);
    splitter_free(&line->splitter);
    entry_batch_free(&line->batch);
    scorer_space_free(&line->scoring);
    row_writer_space_free(&line->writing);
    free(line);
    guarded_free(&memory);
    return deferred;
}

static const char *const line_ends[] = {"\n", "\r\n", "\r"};

static void make_case(const oracle_set *set, uint64_t *seed, buffer *lines, buffer *wanted) {
    unsigned style = random_below(seed, 4);
    for (unsigned count = random_below(seed, ENTRIES) + 1; count > 0; count--) {
        size_t start = lines->size;
        oracle_append_random_entry(set, seed, lines);
        oracle_append_row(set, text_from(buffer_text(lines), start), wanted);
        buffer_append_string(lines, line_ends[style < 3 ? style : random_below(seed, 3)]);
        if (random_below(seed, 500) == 0) /* more line ends than the splitter's tables hold */
            buffer_append_repeated(lines, line_ends[style % 3], random_below(seed, 200));
    }
}

static void rows_match_the_oracle(void **state) {
    (void)state;
    for (uint64_t round = 0; round < SETS; round++) {
        uint64_t seed = round;
        oracle_set set;
        buffer lines = {0};
        buffer wanted = {0};
        oracle_random_set(&set, &seed);
        make_case(&set, &seed, &lines, &wanted);
        for (isa which = 0; which < ISA_COUNT; which++) {
            if (!isa_is_supported(which))
                continue;
            tilesift_scorer *scorer = oracle_scorer_for(&set, isa_name(which));
            buffer got = {0};
            report_between_guards(scorer, buffer_text(&lines), round % 4 > 0, &got);
            if (!text_equals(buffer_text(&got), buffer_text(&wanted)))
                print_error("seed %d, kernel %s\n", (int)round, isa_name(which));
            assert_same_text(buffer_text(&got), buffer_text(&wanted));
            buffer_free(&got);
            tilesift_scorer_free(scorer);
        }
        buffer_free(&lines);
        buffer_free(&wanted);
    }
}

static void check_words_in_memory(const oracle_set *set, isa which, uint64_t seed) {
    static char storage[ENTRIES][1024];
    static tilesift_verdict verdicts[ENTRIES];
    const char *words[ENTRIES];
    for (size_t i = 0; i < ENTRIES; i++) {
        buffer word = {0};
        oracle_append_random_entry(set, &seed, &word);
        (void)snprintf(storage[i], sizeof storage[i], "%s", buffer_string(&word));
        words[i] = storage[i];
        buffer_free(&word);
    }
    tilesift_scorer *scorer = oracle_scorer_for(set, isa_name(which));
    tilesift_error error;
    assert_ok(tilesift_score_words(scorer, words, ENTRIES, verdicts, &error), error);
    for (size_t i = 0; i < ENTRIES; i++) {
        oracle_verdict wanted = oracle_judge(set, text_trim(text_of(words[i])));
        assert_string_equal(tilesift_word_status_name(verdicts[i].status), wanted.status);
        assert_int_equal(verdicts[i].score, wanted.score);
        assert_int_equal(verdicts[i].blanks, wanted.blanks);
    }
    tilesift_scorer_free(scorer);
}

static void words_in_memory_match_the_oracle(void **state) {
    (void)state;
    for (uint64_t round = 1000; round < 1010; round++) {
        uint64_t seed = round;
        oracle_set set;
        oracle_random_set(&set, &seed);
        for (isa which = 0; which < ISA_COUNT; which++)
            if (isa_is_supported(which))
                check_words_in_memory(&set, which, seed);
    }
}

/* The property tests would pass just as well if a kernel deferred everything. */
static size_t count_deferred(const char *tiles, const char *words) {
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = tiles;
    tilesift_scorer *scorer = NULL;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
    buffer rows = {0};
    size_t deferred = report_between_guards(scorer, text_of(words), true, &rows);
    buffer_free(&rows);
    tilesift_scorer_free(scorer);
    return deferred;
}

static void check_english_rows(text lines, text wanted) {
    for (isa which = 0; which < ISA_COUNT; which++) {
        tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
        rules.kernel = isa_name(which);
        tilesift_scorer *scorer = NULL;
        tilesift_error error;
        if (!isa_is_supported(which))
            continue;
        assert_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
        buffer got = {0};
        report_between_guards(scorer, lines, true, &got);
        assert_same_text(buffer_text(&got), wanted);
        buffer_free(&got);
        tilesift_scorer_free(scorer);
    }
}

static void a_few_accents_among_plain_words(void **state) {
    (void)state;
    static const char *const odd[][2] = {
        {"café", "café,9,0,ok"},
        {"é", "é,,,too_short"},
        {"smørbrød", "smørbrød,,,bad_char"},
        {"zézézézé", "zézézézé,,,no_tiles"},
        {"-é", "'-é,,,bad_char"},
        {"é,", "\"é,\",,,bad_char"},
        {"a\xC3", "a\uFFFD,,,bad_char"},
        {"straße", "straße,7,0,ok"},
    };
    buffer lines = {0};
    buffer wanted = {0};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        buffer_append_repeated(&lines, "jazz\n", 200);
        buffer_append_repeated(&wanted, "jazz,19,1,ok\n", 200);
        buffer_printf(&lines, "%s\n", odd[i][0]);
        buffer_printf(&wanted, "%s\n", odd[i][1]);
    }
    check_english_rows(buffer_text(&lines), buffer_text(&wanted));
    buffer_free(&lines);
    buffer_free(&wanted);
}

/* The splitter takes a block to have one style, and must notice when it has not. */
static void one_line_end_of_another_style(void **state) {
    (void)state;
    static const size_t places[] = {
        0, 1, 9, 10, 60, BATCH_ENTRIES - 1, BATCH_ENTRIES, BATCH_ENTRIES + 1, ENTRIES - 1};
    buffer lines = {0};
    buffer wanted = {0};
    buffer_append_repeated(&wanted, "jazz,19,1,ok\n", ENTRIES);
    for (size_t usual = 0; usual < COUNT_OF(line_ends); usual++) {
        for (size_t round = 0; round < 2 * COUNT_OF(places); round++) {
            size_t other = (usual + 1 + round % 2) % COUNT_OF(line_ends);
            lines.size = 0;
            for (size_t i = 0; i < ENTRIES; i++)
                buffer_printf(&lines, "jazz%s", line_ends[i == places[round / 2] ? other : usual]);
            check_english_rows(buffer_text(&lines), buffer_text(&wanted));
        }
    }
    buffer_free(&lines);
    buffer_free(&wanted);
}

static void common_entries_stay_on_the_vector_path(void **state) {
    (void)state;
    assert_int_equal(count_deferred("english", "jazz\ncafé\n"), 0);
    assert_int_equal(
        count_deferred("english", "jazz\nDon't\nice cream\nx-ray\nantidisestablishmentarianism\r\n"), 0);
    assert_int_equal(count_deferred("english", "jazz\n jazz\n-ing\na,b\n"), 3);
    assert_int_equal(count_deferred("polish", "żółć\nŹDŹBŁO\nkot\nnajniebezpieczniejszą\n"), 0);
    assert_int_equal(count_deferred("ukrainian", "мій\nм'яч\nҐанок\n"), 0);
    assert_int_equal(count_deferred("spanish", "chicha\nllorar\nperro\naño\npingüino\ncanción\nárbol\n"), 0);
    assert_int_equal(count_deferred("german", "Straße\nGrößenwahn\nFußballweltmeisterschaft\nßß\n"), 0);
    assert_int_equal(count_deferred("catalan", "col·legi\ncol.legi\nanys\nquè\ndesaconsellaríem\nyoga\n"), 0);
    assert_int_equal(count_deferred("greek", "λόγος\nΛΌΓΟΣ\nΆνθρωπος\nπροϊόν\nταΐζω\nΏρα\n"), 0);
    assert_int_equal(count_deferred("russian", "ёжик\nЁЛКА\nподъезд\nчай\nкто-то\n"), 0);
    assert_int_equal(count_deferred("turkish", "ışık\niki\nİSTANBUL\nIĞDIR\nçözüm\nkâğıt\nmillî\n"), 0);
    assert_int_equal(count_deferred(write_file("i.csv", text_of("tile,count,points\nI,4,2\nİ,7,1\nK,7,1\n")),
                                    "iki\nıkı\n"),
                     0);
}

int main(void) {
    for (isa which = 0; which < ISA_COUNT; which++)
        print_message("%s: %s\n", isa_name(which), isa_is_supported(which) ? "tested" : "not on this CPU");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_match_the_oracle),
        cmocka_unit_test(words_in_memory_match_the_oracle),
        cmocka_unit_test(a_few_accents_among_plain_words),
        cmocka_unit_test(one_line_end_of_another_style),
        cmocka_unit_test(common_entries_stay_on_the_vector_path),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
