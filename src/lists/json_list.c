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
    buffer_append_string(lines, "\"\n");
}

static bool convert_array(const dom_value *array, const char *file, buffer *lines, tilesift_error *error) {
    for (size_t i = 0; i < dom_size(array); i++) {
        const dom_value *item = dom_item(array, i);
        if (dom_kind_of(item) != DOM_STRING)
            return error_input(error, file, 0, "item %zu of the JSON array is not a string; " REMEDY, i + 1);
        append_entry(lines, dom_text(item));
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

bool json_list_convert(text content, const char *file, buffer *lines, const char **taken,
                       tilesift_error *error) {
    dom_value *document = NULL;
    if (!dom_parse(content, file, DOM_LENIENT, &document, error))
        return false;
    const dom_value *array = dom_kind_of(document) == DOM_ARRAY ? document : find_only_array(document);
    *taken = array != NULL ? "the strings of a JSON array" : "the keys of a JSON object";
    bool converted = array != NULL ? convert_array(array, file, lines, error)
                                   : dom_kind_of(document) == DOM_OBJECT ||
                                         error_input(error, file, 0, "the JSON is a single value; " REMEDY);
    for (dom_cursor member = {0}; array == NULL && dom_next_member(document, &member);)
        append_entry(lines, text_of(member.key));
    dom_release(document);
    return converted && buffer_check(lines, error);
}
