#include "io/json/json.h"

#include <jansson.h>
#include <stdlib.h>

#include "core/base/utf8_check.h"
#include "io/files/input_file.h"
#include "io/text/text_file.h"

/* A value takes up to 256 bytes of the tree, however short its text. */
enum { MAX_VALUES = 500000, MAX_VALUE_SIZE = 256 };

/* Keys count too. Each but the first comes after one of these marks. */
static size_t count_values(text content) {
    size_t count = 0;
    bool is_in_string = false;
    for (size_t i = 0; i < content.size; i++) {
        char byte = content.data[i];
        is_in_string ^= byte == '"';
        count += !is_in_string && text_contains(text_of(",:[{"), byte);
        i += is_in_string && byte == '\\';
    }
    return count;
}

/* Jansson can crash when an allocation fails in its lexer, so the memory that it will need is tried first. */
static bool has_room_for_tree(text content, size_t values) {
    size_t size = 4 * content.size + (64 << 10) + values * MAX_VALUE_SIZE;
    void *volatile room = malloc(size);
    bool has_room = room != NULL;
    free(room);
    return has_room;
}

bool dom_parse(text content, const char *file, dom_value **document, tilesift_error *error) {
    *document = NULL;
    size_t values = count_values(content);
    if (values > MAX_VALUES)
        return error_input(error, file, 0,
                           "the JSON has over 500,000 keys and values; check that it is the right file");
    json_error_t fault = {0};
    *document = has_room_for_tree(content, values)
                    ? json_loadb(content.data, content.size, JSON_REJECT_DUPLICATES, &fault)
                    : NULL;
    if (*document != NULL)
        return true;
    if (fault.text[0] == '\0' || json_error_code(&fault) == json_error_out_of_memory)
        return error_memory_for(error, file);
    if (!utf8_check(content, file, 1, error))
        return false;
    bool cut = json_error_code(&fault) == json_error_premature_end_of_input;
    return error_input(error, file, fault.line > 0 ? (uint64_t)fault.line : 0, "the JSON is %s (%s); %s",
                       cut ? "cut short" : "not valid", fault.text,
                       cut ? "copy the file again" : "correct it");
}

bool dom_read_file(const char *path, dom_value **document, tilesift_error *error) {
    buffer content = {0};
    bool read = text_file_read(path, &content, error) &&
                dom_parse(buffer_text(&content), input_name(path), document, error);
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

static void finish(dom_value *document, size_t flags, buffer *out) {
    if (document == NULL || json_dump_callback(document, append_piece, out, flags) != 0)
        out->failed = true;
    buffer_append_byte(out, '\n');
    json_decref(document);
}

void dom_finish(dom_value *document, buffer *out) {
    finish(document, JSON_INDENT(2), out);
}

void dom_finish_line(dom_value *document, buffer *out) {
    finish(document, JSON_COMPACT, out);
}

const char *dom_library_version(void) {
    return jansson_version_str();
}
