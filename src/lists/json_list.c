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

static bool convert_array(const json_t *array, const char *file, buffer *lines, tilesift_error *error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (!json_is_string(item))
            return error_input(error, file, 0, "item %zu of the JSON array is not a string; " REMEDY, i + 1);
        append_entry(lines, (text){json_string_value(item), json_string_length(item)});
    }
    return true;
}

/* An object's only array, unless that holds a word's figures. */
static const json_t *find_only_array(json_t *object) {
    const json_t *found = NULL;
    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at)) {
        if (json_is_array(json_object_iter_value(at)) && found != NULL)
            return NULL;
        found = json_is_array(json_object_iter_value(at)) ? json_object_iter_value(at) : found;
    }
    bool is_one_value = json_is_number(json_array_get(found, 0)) ||
                        (json_array_size(found) == 0 && json_object_size(object) > 1);
    return is_one_value ? NULL : found;
}

bool json_list_convert(text content, const char *file, buffer *lines, const char **taken,
                       tilesift_error *error) {
    json_t *document = NULL;
    if (!json_parse(content, file, JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &document,
                    error))
        return false;
    const json_t *array = json_is_array(document) ? document : find_only_array(document);
    *taken = array != NULL ? "the strings of a JSON array" : "the keys of a JSON object";
    bool converted = array != NULL ? convert_array(array, file, lines, error)
                                   : json_is_object(document) ||
                                         error_input(error, file, 0, "the JSON is a single value; " REMEDY);
    for (void *at = array ? NULL : json_object_iter(document); at != NULL;
         at = json_object_iter_next(document, at))
        append_entry(lines, text_of(json_object_iter_key(at)));
    json_decref(document);
    return converted && buffer_check(lines, error);
}
