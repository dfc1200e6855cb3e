#include "game/play/saved_readings.h"

#include <limits.h>

#include "reader/model/reading.h"

static const char *stored_name(list_format format) {
    return format == FORMAT_SHEET ? "sheet" : format == FORMAT_GRAPH ? "graph" : list_format_names[format];
}

static void put_text(dom_value **object, const char *key, const char *value) {
    if (*value != '\0')
        dom_put(object, key, dom_new_string(text_of(value)));
}

/* What is empty or false is left out. */
static dom_value *reading_to_json(const reading *self) {
    dom_value *object = dom_new_object();
    put_text(&object, "format", stored_name(self->format));
    put_text(&object, "encoding", self->encoding);
    put_text(&object, "separator", (char[]){self->separator, '\0'});
    put_text(&object, "field", self->field);
    put_text(&object, "pattern", self->pattern);
    if (self->skip >= 0)
        dom_put(&object, "skip", dom_new_integer(self->skip));
    if (self->skip_last >= 0)
        dom_put(&object, "skip_last", dom_new_integer(self->skip_last));
    if (self->has_header)
        dom_put(&object, "header", dom_new_boolean(true));
    if (self->is_fenced)
        dom_put(&object, "fenced", dom_new_boolean(true));
    return object;
}

dom_value *readings_to_json(const buffer *readings) {
    dom_value *array = dom_new_array();
    for (size_t i = 0; i < BUFFER_COUNT(reading, readings); i++)
        dom_push(&array, reading_to_json(&BUFFER_ITEMS(reading, readings)[i]));
    return array;
}

/* `value` is zeroed. */
static bool get_text(const dom_value *object, const char *key, char *value, size_t capacity) {
    text stored = dom_text(dom_member(object, key));
    if (stored.data == NULL || stored.size >= capacity)
        return dom_member(object, key) == NULL;
    memcpy(value, stored.data, stored.size);
    return true;
}

static bool get_count(const dom_value *object, const char *key, int64_t max, int64_t *value) {
    *value = dom_integer_or(dom_member(object, key), -1);
    return dom_member(object, key) == NULL || (*value >= 0 && *value <= max);
}

static bool reading_from_json(reading *self, const dom_value *object) {
    *self = (reading){.has_header = dom_is_true(dom_member(object, "header")),
                      .is_fenced = dom_is_true(dom_member(object, "fenced"))};
    for (list_format format = FORMAT_AUTO + 1; format <= FORMAT_GRAPH; format++)
        if (text_equals(dom_text(dom_member(object, "format")), text_of(stored_name(format))))
            self->format = format;
    char separator[2] = "";
    bool is_whole = self->format != FORMAT_AUTO &&
                    get_text(object, "separator", separator, sizeof separator) &&
                    get_text(object, "encoding", self->encoding, sizeof self->encoding) &&
                    get_text(object, "field", self->field, sizeof self->field) &&
                    get_text(object, "pattern", self->pattern, sizeof self->pattern) &&
                    get_count(object, "skip", INT_MAX, &self->skip) &&
                    get_count(object, "skip_last", MAX_SKIP_LAST, &self->skip_last);
    self->separator = separator[0];
    return is_whole && self->separator != '"' && !ascii_is_line_end(self->separator);
}

bool readings_from_json(const dom_value *array, buffer *readings) {
    for (size_t i = 0; i < dom_size(array); i++) {
        reading stored;
        if (!reading_from_json(&stored, dom_item(array, i)))
            return false;
        buffer_append(readings, &stored, sizeof stored);
    }
    return dom_size(array) > 0;
}

bool readings_are_utf8(const buffer *readings) {
    for (size_t i = 0; i < BUFFER_COUNT(reading, readings); i++) {
        const reading *at = &BUFFER_ITEMS(reading, readings)[i];
        if (!text_is_utf8(text_of(at->field)) || !text_is_utf8(text_of(at->pattern)) ||
            !text_is_utf8(text_of(at->encoding)))
            return false;
    }
    return true;
}
