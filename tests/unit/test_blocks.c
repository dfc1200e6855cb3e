/* The result never depends on where blocks end, or on how many threads there are. */
#include "engine/run/score_run.h"
#include "io/codecs/compressor.h"
#include "io/codecs/seek_table.h"
#include "support/testing.h"

/* Longer than the head that is read at once, so that the rest comes in small blocks. */
static void make_list(const char *header, const char *const *rows, size_t count, buffer *list) {
    uint64_t seed = count;
    list->size = 0;
    buffer_append_string(list, header);
    while (list->size < 72000)
        buffer_append_string(list, rows[random_below(&seed, count)]);
}

static void save_in_tiny_frames(text content, const char *path) {
    compressor packer = {0};
    buffer packed = {0};
    buffer frames = {0};
    tilesift_error error;
    for (uint64_t seed = 1; content.size > 0;) {
        text piece = text_first(content, content.size > 9000 ? 8000 : 1 + random_below(&seed, 12));
        size_t before = packed.size;
        assert_succeeds(compressor_zstd_frame(&packer, piece, &packed, &error), error);
        buffer_append(&frames, &(frame_sizes){(uint32_t)(packed.size - before), (uint32_t)piece.size, 0},
                      sizeof(frame_sizes));
        content = text_from(content, piece.size);
    }
    seek_table_write(BUFFER_ITEMS(frame_sizes, &frames), BUFFER_COUNT(frame_sizes, &frames), &packed);
    write_file(path, buffer_text(&packed));
    compressor_free(&packer);
    buffer_free(&packed);
    buffer_free(&frames);
}

static void score(const char *path, size_t chunk_size, int threads, buffer *report) {
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = "spanish";
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = "report.csv";
    options.columns = "line,word,score,status";
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = threads;
    tilesift_scorer *scorer = NULL;
    tilesift_error error;
    assert_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
    assert_succeeds(
        score_run_execute(&(score_request){scorer, &path, 1, &options, &run, chunk_size, 0}, &error), error);
    tilesift_scorer_free(scorer);
    read_file(options.report, report);
}

static void check_every_cut(text content, const char *expected_row) {
    static const struct {
        const char *path;
        size_t chunk_size;
        int threads;
    } runs[] = {{"list", 3, 1}, {"list", 7, 64}, {"list", 101, 3}, {"frames", 1, 64}, {"frames", 50, 2}};
    buffer wanted = {0};
    buffer got = {0};
    save_in_tiny_frames(content, "frames");
    score(write_file("list", content), 1 << 20, 1, &wanted);
    assert_contains(buffer_string(&wanted), expected_row);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        score(runs[i].path, runs[i].chunk_size, runs[i].threads, &got);
        assert_same_text(buffer_text(&got), buffer_text(&wanted));
    }
    buffer_free(&wanted);
    buffer_free(&got);
}

static void line_ends_characters_and_long_tiles(void **state) {
    (void)state;
    static const char *const rows[] = {"chicha\r\n", "año\r", "an\u0303o\n", "\r\n",
                                       "llorar\n",   "€\r\n", "# a\xF1o\n"};
    buffer list = {0};
    make_list("", rows, COUNT_OF(rows), &list);
    check_every_cut(buffer_text(&list), ",chicha,7,ok\n");
    buffer_free(&list);
}

static void quoted_fields(void **state) {
    (void)state;
    static const char *const rows[] = {"\"a\r\nb\",perro\r\n", "\"\"\"\",\"año\"\n", "5\" nail,casa\r",
                                       "x,\"a\"\"b\"\n", "# \"\n"};
    buffer list = {0};
    make_list("note,word\n", rows, COUNT_OF(rows), &list);
    check_every_cut(buffer_text(&list), ",perro,13,ok\n");
    buffer_free(&list);
}

static void utf16_with_surrogate_pairs(void **state) {
    (void)state;
    buffer list = {0};
    buffer_append_string(&list, "\xFF\xFE");
    static const char rows[] = "a\0\xF1\0o\0\r\0\n\0\x3D\xD8\x00\xDE\n";
    while (list.size < 140000)
        buffer_append(&list, rows, sizeof rows);
    check_every_cut(buffer_text(&list), ",año,10,ok\n");
    buffer_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(line_ends_characters_and_long_tiles),
                                       cmocka_unit_test(quoted_fields),
                                       cmocka_unit_test(utf16_with_surrogate_pairs)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
