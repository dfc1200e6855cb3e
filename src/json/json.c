#include "json/json.h"

#include "base/escape.h"
#include "encodings/text_file.h"
#include "files/input_file.h"

bool json_parse(text content, const char *file, size_t flags, json_t **document, tilesift_error *error) {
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

bool json_read_file(const char *path, json_t **document, tilesift_error *error) {
    buffer content = {0};
    bool read = text_file_read(path, text_of(""), &content, error) &&
                json_parse(buffer_text(&content), input_name(path), JSON_REJECT_DUPLICATES, document, error);
    buffer_free(&content);
    return read;
}

bool json_check_format(const json_t *document, int newest, const char *kind, const char *file,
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

void json_finish(json_t *document, buffer *out) {
    if (document == NULL || json_dump_callback(document, append_piece, out, JSON_INDENT(2)) != 0)
        out->failed = true;
    buffer_append_byte(out, '\n');
    json_decref(document);
}

json_t *json_take_string(buffer *content) {
    json_t *string = content->failed ? NULL : json_stringn(buffer_text(content).data, content->size);
    content->size = 0;
    return string;
}

json_t *json_harmless_string(text value) {
    buffer clean = {0};
    escape_plain(&clean, value);
    json_t *string = json_take_string(&clean);
    buffer_free(&clean);
    return string;
}

void json_put(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

void json_push(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}
