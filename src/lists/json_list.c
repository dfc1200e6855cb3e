#include "lists/json_list.h"

#include "json/json.h"

#define REMEDY "give an array of strings or an object whose keys are the words, or extract them with jq -r"

static void append_entry(buffer *lines, text entry) {
    buffer_append_byte(lines, '"');
    for (size_t i = 0; i < entry.size; i++) {
        if (entry.data[i] == '"')
            buffer_append_byte(lines, '"');
        /* Any control character is rejected and shown alike, and this one keeps the item on its line. */
        buffer_append_byte(lines, (char)(ascii_is_line_end(entry.data[i]) ? '\1' : entry.data[i]));
    }
    buffer_append_string(lines, "\"");
}

/* Two more bytes that UTF-8 never holds stand for a value's line ends. */
enum { HIDDEN_LF = 0xFE, HIDDEN_CR = 0xFD };

static void append_value(buffer *lines, text value) {
    buffer_append_string(lines, JSON_VALUE_MARK);
    for (const char *at = value.data; at < text_end(value); at++)
        buffer_append_byte(lines, (char)(*at == '\n' ? HIDDEN_LF : *at == '\r' ? HIDDEN_CR : *at));
}

void json_list_append_value(buffer *out, text converted) {
    for (const char *at = converted.data; at < text_end(converted); at++)
        buffer_append_byte(out, (char)((uint8_t)*at == HIDDEN_LF   ? '\n'
                                       : (uint8_t)*at == HIDDEN_CR ? '\r'
                                                                   : *at));
}

static bool convert_array(const dom_value *array, const char *file, buffer *lines, tilesift_error *error) {
    for (size_t i = 0; i < dom_size(array); i++) {
        const dom_value *item = dom_item(array, i);
        if (dom_kind_of(item) != DOM_STRING)
            return error_input(error, file, 0, "item %zu of the JSON array is not a string; " REMEDY, i + 1);
        append_entry(lines, dom_text(item));
        buffer_append_byte(lines, '\n');
    }
    return true;
}

/* An object's only array, unless that holds a word's figures. */
static const dom_value *find_only_array(const dom_value *object) {
    const dom_value *found = NULL;
    for (dom_cursor member = {0}; dom_next_member(object, &member);) {
        if (dom_kind_of(member.value) != DOM_ARRAY)
            continue;
        if (found != NULL)
            return NULL;
        found = member.value;
    }
    bool is_one_value =
        dom_kind_of(dom_item(found, 0)) == DOM_NUMBER || (dom_size(found) == 0 && dom_size(object) > 1);
    return is_one_value ? NULL : found;
}

bool json_list_convert(text content, const char *file, bool with_values, buffer *lines, bool *took_keys,
                       tilesift_error *error) {
    dom_value *document = NULL;
    if (!dom_parse(content, file, DOM_LENIENT, &document, error))
        return false;
    const dom_value *array = dom_kind_of(document) == DOM_ARRAY ? document : find_only_array(document);
    *took_keys = array == NULL;
    bool converted = array != NULL ? convert_array(array, file, lines, error)
                                   : dom_kind_of(document) == DOM_OBJECT ||
                                         error_input(error, file, 0, "the JSON is a single value; " REMEDY);
    if (converted && *took_keys && with_values)
        converted = dom_stringify_members(document, content, error);
    for (dom_cursor member = {0}; converted && *took_keys && dom_next_member(document, &member);) {
        append_entry(lines, text_of(member.key));
        if (with_values)
            append_value(lines, dom_text(member.value));
        buffer_append_byte(lines, '\n');
    }
    dom_release(document);
    return converted && buffer_check(lines, error);
}
