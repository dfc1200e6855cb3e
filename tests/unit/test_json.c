/* Turning the members of a JSON object into strings of their source text. */
#include "support/testing.h"
#include "json/json.h"

/* `wanted` has a line "key=value" for each member, in order. */
static void assert_members(const char *source, text wanted) {
    /* The source need not end in a NUL. */
    guarded copy = guarded_new(strlen(source), true);
    text content = {memcpy(copy.data, source, strlen(source)), strlen(source)};
    tilesift_error error;
    dom_value *object = NULL;
    assert_succeeds(dom_parse(content, "test", DOM_LENIENT, &object, &error), error);
    assert_succeeds(dom_stringify_members(object, content, &error), error);
    guarded_free(&copy);
    buffer got = {0};
    for (dom_cursor member = {0}; dom_next_member(object, &member);) {
        assert_int_equal(dom_kind_of(member.value), DOM_STRING);
        buffer_printf(&got, "%s=", member.key);
        buffer_append_text(&got, dom_text(member.value));
        buffer_append_byte(&got, '\n');
    }
    assert_same_text(buffer_text(&got), wanted);
    buffer_free(&got);
    dom_release(object);
}

static void scalars_stay_as_typed(void **state) {
    (void)state;
    assert_members(
        "{\"a\":1.50,\"b\":12345678901234567890,\"c\":-0,\"d\":1E+2,\"e\":true,\"f\":null,\"g\":false}",
        text_of("a=1.50\nb=12345678901234567890\nc=-0\nd=1E+2\ne=true\nf=\ng=false\n"));
    assert_members("{\"only\":7}", text_of("only=7\n"));
}

static void containers_stay_raw(void **state) {
    (void)state;
    assert_members("{\"a\":[1.0, \"],\\u00e9\" ,null],\"b\":{ \"é\" : {\"}\":[]} },\"c\":[],\"d\":1}",
                   text_of("a=[1.0, \"],\\u00e9\" ,null]\nb={ \"é\" : {\"}\":[]} }\nc=[]\nd=1\n"));
}

static void strings_and_keys_are_decoded(void **state) {
    (void)state;
    static const char wanted[] = "é\":=1\nb=a\0\"é\n=null\n";
    assert_members("{\"\\u00e9\\\":\":1,\"b\":\"a\\u0000\\\"é\",\"\":\"null\"}",
                   (text){wanted, sizeof wanted - 1});
    assert_members("{\"a\":\"x\",\"b\":\"\"}", text_of("a=x\nb=\n"));
}

static void space_around_values_is_left_out(void **state) {
    (void)state;
    assert_members(" \r\n{\t\"a\" \n:\r 1 \t,\n\"b\": true\n} \n", text_of("a=1\nb=true\n"));
    assert_members("{}", text_of(""));
    assert_members(" { } ", text_of(""));
}

static void the_last_of_a_repeated_key_wins(void **state) {
    (void)state;
    assert_members("{\"a\":1,\"b\":\"x\",\"c\":3,\"a\":\"y\",\"b\":2.0,\"\\u0063\":null}",
                   text_of("a=y\nb=2.0\nc=\n"));
    assert_members("{\"a\":1,\"a\":\"y\"}", text_of("a=y\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_stay_as_typed), cmocka_unit_test(containers_stay_raw),
        cmocka_unit_test(strings_and_keys_are_decoded), cmocka_unit_test(space_around_values_is_left_out),
        cmocka_unit_test(the_last_of_a_repeated_key_wins)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
