/* Reading and making the values of a document. */
#include "io/json/json.h"

#include <jansson.h>

#include "core/base/escape.h"

dom_kind dom_kind_of(const dom_value *value) {
    return json_is_object(value) ? DOM_OBJECT : json_is_array(value) ? DOM_ARRAY : DOM_OTHER;
}

const dom_value *dom_member(const dom_value *object, const char *key) {
    return json_object_get(object, key);
}

const dom_value *dom_item(const dom_value *array, size_t index) {
    return json_array_get(array, index);
}

bool dom_next_member(const dom_value *object, dom_cursor *cursor) {
    json_t *unchanged = (json_t *)object; /* Jansson's iterators lack the const. */
    void *next =
        cursor->position ? json_object_iter_next(unchanged, cursor->position) : json_object_iter(unchanged);
    if (next == NULL)
        return false;
    *cursor = (dom_cursor){json_object_iter_key(next), json_object_iter_value(next), next};
    return true;
}

size_t dom_size(const dom_value *container) {
    return json_is_object(container) ? json_object_size(container) : json_array_size(container);
}

text dom_text(const dom_value *string) {
    return (text){json_string_value(string), json_string_length(string)};
}

int64_t dom_integer_or(const dom_value *integer, int64_t otherwise) {
    return json_is_integer(integer) ? json_integer_value(integer) : otherwise;
}

bool dom_is_true(const dom_value *value) {
    return json_is_true(value);
}

bool dom_equals(const dom_value *left, const dom_value *right) {
    return json_equal(left, right);
}

dom_value *dom_new_object(void) {
    return json_object();
}

dom_value *dom_new_array(void) {
    return json_array();
}

dom_value *dom_new_null(void) {
    return json_null();
}

dom_value *dom_new_boolean(bool value) {
    return json_boolean(value);
}

dom_value *dom_new_integer(int64_t value) {
    return json_integer(value);
}

dom_value *dom_new_string(text utf8) {
    return json_stringn(utf8.data, utf8.size);
}

dom_value *dom_new_formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dom_value *string = json_vsprintf(format, arguments);
    va_end(arguments);
    return string;
}

dom_value *dom_new_sanitised_string(text value) {
    buffer clean = {0};
    escape_plain(&clean, value);
    dom_value *string = dom_take_string(&clean);
    buffer_free(&clean);
    return string;
}

dom_value *dom_take_string(buffer *content) {
    dom_value *string = content->failed ? NULL : dom_new_string(buffer_text(content));
    content->size = 0;
    return string;
}

dom_value *dom_share(dom_value *value) {
    return json_incref(value);
}

void dom_release(dom_value *value) {
    json_decref(value);
}

void dom_put(dom_value **object, const char *key, dom_value *value) {
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

void dom_push(dom_value **array, dom_value *value) {
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}
