#include "reader/choice/input_options.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    const char *name;
    const char *member;
    size_t offset;
    enum { IS_TEXT, IS_NUMBER, IS_FLAG } type;
} input_option;

#define OPTION(name, member, type)                                                                           \
    { name, #member, offsetof(list_options, member), type }

static const input_option options[] = {
    OPTION("format", format, IS_TEXT),
    OPTION("field", field, IS_TEXT),
    OPTION("separator", separator, IS_TEXT),
    OPTION("encoding", encoding, IS_TEXT),
    OPTION("extract", extract, IS_TEXT),
    OPTION("member", member, IS_TEXT),
    OPTION("sheet", sheet, IS_TEXT),
    OPTION("affixes", affixes, IS_TEXT),
    OPTION("skip", skip, IS_NUMBER),
    OPTION("skip-last", skip_last, IS_NUMBER),
    OPTION("keep-comments", keep_comments, IS_FLAG),
};

#define VALUE(type, self, option) (*(type *)(void *)((char *)(self) + (option)->offset))

enum { KEY_CAPACITY = 32 };

static bool is_given(const list_options *self, const input_option *option) {
    return option->type == IS_TEXT     ? VALUE(const char *, self, option) != NULL
           : option->type == IS_NUMBER ? VALUE(int, self, option) != -1
                                       : VALUE(bool, self, option);
}

/* NULL unless it is text, and given. */
static const char *text_in(const list_options *self, const input_option *option) {
    return option->type == IS_TEXT ? VALUE(const char *, self, option) : NULL;
}

const char *list_options_first_given(const list_options *self) {
    for (const input_option *at = options; at < options + COUNT_OF(options); at++)
        if (is_given(self, at))
            return at->name;
    return NULL;
}

bool list_options_refuse_unused(const list_options *self, const char *remedy, tilesift_error *error) {
    const char *name = list_options_first_given(self);
    return name == NULL ||
           error_argument(error, "--list-%s has no LIST to apply to; name one with %s, or leave it out", name,
                          remedy);
}

bool list_options_are_utf8(const list_options *self) {
    for (const input_option *at = options; at < options + COUNT_OF(options); at++)
        if (text_in(self, at) != NULL && !text_is_utf8(text_of(text_in(self, at))))
            return false;
    return true;
}

bool list_options_copy_texts(list_options *self, arena *storage, tilesift_error *error) {
    for (const input_option *at = options; at < options + COUNT_OF(options); at++) {
        const char *value = text_in(self, at);
        if (value != NULL &&
            (VALUE(const char *, self, at) = arena_copy(storage, (text){value, strlen(value) + 1})) == NULL)
            return error_memory(error);
    }
    return true;
}

static dom_value *to_json(const list_options *self, const input_option *option) {
    if (option->type != IS_TEXT)
        return option->type == IS_FLAG ? dom_new_boolean(true) : dom_new_integer(VALUE(int, self, option));
    text value = text_of(VALUE(const char *, self, option));
    return text_is_utf8(value) ? dom_new_string(value) : dom_new_sanitised_string(value);
}

void list_options_put(const list_options *self, const char *prefix, dom_value **object) {
    for (const input_option *at = options; at < options + COUNT_OF(options); at++) {
        char key[KEY_CAPACITY];
        (void)snprintf(key, sizeof key, "%s%s", prefix, at->member);
        if (is_given(self, at))
            dom_put(object, key, to_json(self, at));
    }
}

bool list_options_get(list_options *self, const char *prefix, const dom_value *object) {
    for (const input_option *at = options; at < options + COUNT_OF(options); at++) {
        char key[KEY_CAPACITY];
        (void)snprintf(key, sizeof key, "%s%s", prefix, at->member);
        const dom_value *stored = dom_member(object, key);
        int64_t number = dom_integer_or(stored, -1);
        if (at->type == IS_TEXT)
            VALUE(const char *, self, at) = dom_text(stored).data;
        else if (at->type == IS_NUMBER)
            VALUE(int, self, at) = number >= 0 && number <= INT_MAX ? (int)number : -1;
        else
            VALUE(bool, self, at) = dom_is_true(stored);
        if (stored != NULL && !is_given(self, at))
            return false;
    }
    return true;
}
