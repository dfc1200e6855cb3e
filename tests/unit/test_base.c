/* Escaping, ranges, suggestions and versioned options. */
#include "core/base/escape.h"
#include "core/base/names.h"
#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/tables/record.h"
#include "support/testing.h"
#include "tilesift/score.h"

static void cells_stay_text(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"jazz", "jazz"},
        {"a,b", "\"a,b\""},
        {"a;b", "\"a;b\""},
        {"a\tb", "\"a\tb\""},
        {"5\"", "\"5\"\"\""},
        {"=1", "'=1"},
        {"-a,", "\"'-a,\""},
        {"＠a", "'＠a"},
        {"a\nb", "a\uFFFDb"},
        {"\x1B[0m", "\uFFFD[0m"},
        {"\xC2\x9B", "\uFFFD"},
        {"\xC0\xAF", "\uFFFD\uFFFD"},
        {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"},
        {"\xE2\x82", "\uFFFD\uFFFD"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer cell = {0};
        escape_csv(&cell, text_of(cases[i][0]), CSV_STANDARD);
        assert_string_equal(buffer_string(&cell), cases[i][1]);
        buffer_free(&cell);
    }
}

static void markup_stays_text(void **state) {
    (void)state;
    buffer page = {0};
    escape_markup(&page, text_of("<a href='x'>&\"\1"));
    assert_string_equal(buffer_string(&page), "&#60;a href=&#39;x&#39;&#62;&#38;&#34;\uFFFD");
    buffer_free(&page);
}

static void ranges_are_parsed_strictly(void **state) {
    (void)state;
    range parsed;
    tilesift_error error;
    assert_true(range_parse("7", "--x", &parsed, &error) && parsed.low == 7 && parsed.high == 7);
    assert_true(range_parse("7-9", "--x", &parsed, &error) && parsed.low == 7 && parsed.high == 9);
    assert_true(range_parse("7-", "--x", &parsed, &error) && parsed.low == 7 && parsed.high == UINT64_MAX);
    static const char *const wrong[] = {"", "-", "-7", "9-7", "7-8-9", "7x", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(range_parse(wrong[i], "--x", &parsed, &error));
}

static void decimals_are_parsed_whole(void **state) {
    (void)state;
    double number = 0;
    assert_true(decimal_parse("-12.5", &number) && number == -12.5);
    assert_true(decimal_parse("25e-2", &number) && number == 0.25);
    static const char *const refused[] = {"", "-", "1,5", "1.5 ", "1.5mm"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(decimal_parse(refused[i], &number));
}

static void slips_get_a_suggestion(void **state) {
    (void)state;
    static const char *const names[] = {"score", "stats", "word", NULL};
    assert_string_equal(names_nearest(names, text_of("scroe")), "score");
    assert_string_equal(names_nearest(names, text_of("st")), "stats");
    assert_null(names_nearest(names, text_of("juggle")));
}

static void line_ends_are_counted_alike(void **state) {
    (void)state;
    buffer lines = {0};
    buffer_append_repeated(&lines, "a\r\nb\rc\n\n", 200);
    assert_int_equal(text_count_line_ends(buffer_text(&lines)), 800);
    buffer_free(&lines);
}

static void a_declared_separator_is_ascii(void **state) {
    (void)state;
    assert_int_equal(record_declared_separator(text_of("sep=;")), ';');
    assert_int_equal(record_declared_separator(text_of("sep=\x7F")), 0x7F);
    assert_int_equal(record_declared_separator(text_of("sep=\x80")), 0);
    assert_int_equal(record_declared_separator(text_of("sep=\xA7")), 0);
}

static void offers_stay_whole_and_harmless(void **state) {
    (void)state;
    tilesift_error error;
    error_fill(&error, TILESIFT_BAD_INPUT, "which?");
    error_append_line(&error, "  --field 1  # %s", "a\nb\x1B");
    error_append_line(&error, "  --field 2");
    error_locate(&error, "x\ny", 3);
    assert_string_equal(error.message, "x\uFFFDy:3: which?\n  --field 1  # a\uFFFDb\uFFFD\n  --field 2");

    error_fill(&error, TILESIFT_BAD_INPUT, "which?");
    error_append_line(&error, "%5000s", "too long");
    assert_string_equal(error.message, "which?");
    error_append_line(&error, "%4070s", "fits at first");
    assert_int_equal(strlen(error.message), strlen("which?\n") + 4070);
    error_locate(&error, "a-name-that-takes-the-room", 0);
    assert_string_equal(error.message, "a-name-that-takes-the-room: which?");
}

static void bidirectional_controls_are_shown_as_code_points(void **state) {
    (void)state;
    /* They are put together here, since compilers warn of them in a literal. */
    char name[16] = "a";
    size_t size = 1 + utf8_encode(0x202E, name + 1);
    utf8_encode(0x061C, name + size);
    tilesift_error error;
    error_fill(&error, TILESIFT_BAD_INPUT, "%s", name);
    assert_string_equal(error.message, "a<U+202E><U+061C>");
    message_restore_controls(error.message);
    assert_string_equal(error.message, name);

    for (int padding = 4070; padding < 4100; padding++) {
        error_fill(&error, TILESIFT_BAD_INPUT, "%*s%s", padding, "", name);
        assert_true(strlen(error.message) < sizeof error.message);
        assert_true(strchr(error.message, '<') == NULL || text_ends_with(text_of(error.message), ">"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_stay_text),
        cmocka_unit_test(markup_stays_text),
        cmocka_unit_test(ranges_are_parsed_strictly),
        cmocka_unit_test(decimals_are_parsed_whole),
        cmocka_unit_test(slips_get_a_suggestion),
        cmocka_unit_test(line_ends_are_counted_alike),
        cmocka_unit_test(a_declared_separator_is_ascii),
        cmocka_unit_test(offers_stay_whole_and_harmless),
        cmocka_unit_test(bidirectional_controls_are_shown_as_code_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
