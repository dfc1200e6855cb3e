#include "json/json.h"

#include <jansson.h>

#include "encodings/text_file.h"
#include "files/input_file.h"

enum { LENIENT_FLAGS = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL };

bool dom_parse(text content, const char *file, dom_strictness strictness, dom_value **document,
               tilesift_error *error) {
    size_t flags = strictness == DOM_STRICT ? JSON_REJECT_DUPLICATES : LENIENT_FLAGS;
    json_error_t fault;
    *document = json_loadb(content.data, content.size, flags, &fault);
    if (*document != NULL)
        return true;
    if (fault.text[0] == '\0' || json_error_code(&fault) == json_error_out_of_memory)
        return error_memory(error);
    bool cut = json_error_code(&fault) == json_error_premature_end_of_input;
    return error_input(error, file, fault.line > 0 ? (uint64_t)fault.line : 0, "the JSON is %s (%s); %s",
                       cut ? "cut short" : "not valid", fault.text,
                       cut ? "copy the file again" : "correct it");
}

bool dom_read_file(const char *path, dom_value **document, tilesift_error *error) {
    buffer content = {0};
    bool read = text_file_read(path, text_of(""), &content, error) &&
                dom_parse(buffer_text(&content), input_name(path), DOM_STRICT, document, error);
    buffer_free(&content);
    return read;
}

bool dom_check_format(const dom_value *document, int newest, const char *kind, const char *file,
                      tilesift_error *error) {
    json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (format > newest)
        return error_input(error, file, 0,
                           "this %s has format %" JSON_INTEGER_FORMAT
                           ", from a later release; upgrade tilesift",
                           kind, format);
    return format >= 1 ||
           error_input(error, file, 0,
                       "this is not a tilesift %s, as it has no \"format\" number; check the name", kind);
}

static int append_piece(const char *bytes, size_t size, void *out) {
    buffer_append(out, bytes, size);
    return 0;
}

void dom_finish(dom_value *document, buffer *out) {
    if (document == NULL || json_dump_callback(document, append_piece, out, JSON_INDENT(2)) != 0)
        out->failed = true;
    buffer_append_byte(out, '\n');
    json_decref(document);
}

/* Takes a value off the front of *rest, with the punctuation and space before it. *typed is its text. */
static json_t *take_value(text *rest, char punctuation, text *typed) {
    const char *mark = memchr(rest->data, punctuation, rest->size);
    const char *start = mark ? mark + 1 : text_end(*rest);
    while (start < text_end(*rest) && (ascii_is_blank(*start) || ascii_is_line_end(*start)))
        start++;
    *rest = text_between(start, text_end(*rest));
    json_error_t progress;
    json_t *value = json_loadb(rest->data, rest->size, LENIENT_FLAGS | JSON_DISABLE_EOF_CHECK, &progress);
    *typed = text_first(*rest, value ? (size_t)progress.position : 0);
    *rest = text_from(*rest, typed->size);
    return value;
}

static bool stringify_next_member(json_t *object, text *rest, char punctuation) {
    text typed;
    json_t *key = take_value(rest, punctuation, &typed);
    json_t *value = key ? take_value(rest, ':', &typed) : NULL;
    if (value != NULL && !json_is_string(value)) {
        typed.size = json_is_null(value) ? 0 : typed.size;
        json_decref(value);
        value = dom_new_string(typed);
    }
    /* A string is set again too, since an earlier member with the same key may have replaced it. */
    bool set = json_object_set_new(object, json_string_value(key), value) == 0;
    json_decref(key);
    return set;
}

static bool has_only_strings(const dom_value *object) {
    for (dom_cursor member = {0}; dom_next_member(object, &member);)
        if (!json_is_string(member.value))
            return false;
    return true;
}

bool dom_stringify_members(dom_value *object, text source, tilesift_error *error) {
    if (has_only_strings(object))
        return true;
    /* The source is valid, so what follows a member is either a comma or the closing brace. */
    for (char punctuation = '{'; text_contains(source, punctuation); punctuation = ',')
        if (!stringify_next_member(object, &source, punctuation))
            return error_memory(error);
    return true;
}

const char *dom_library_version(void) {
    return jansson_version_str();
}
