/* JSON as a tree of values, or document object model. The names start with dom_, since Jansson, which does
 * the work, owns those that start with json_.
 *
 * A function that reads a value also takes NULL or one of another kind, so that a chain of look-ups needs one
 * check at its end. A function that makes one returns NULL if memory runs out. */
#pragma once

#include "core/base/buffer.h"

typedef struct json_t dom_value;

typedef enum { DOM_OTHER, DOM_ARRAY, DOM_OBJECT } dom_kind;

/* Zeroed, it stands before an object's first member. */
typedef struct {
    const char *key;
    const dom_value *value;
    void *position;
} dom_cursor;

/* For the project's own files: an array or object, with no key repeated. The caller releases *document. An
 * error names the file and line. */
bool dom_parse(text content, const char *file, dom_value **document, tilesift_error *error);
/* Reads one of the project's own files, even after an editor has saved it in another encoding. */
bool dom_read_file(const char *path, dom_value **document, tilesift_error *error);
/* Checks that a document's "format" is from 1 to `newest`. `kind` names what it should be. */
bool dom_check_format(const dom_value *document, int newest, const char *kind, const char *file,
                      tilesift_error *error);
/* Appends an indented document and releases it. NULL stands for one that ran out of memory. */
void dom_finish(dom_value *document, buffer *out);
/* The same on one line. */
void dom_finish_line(dom_value *document, buffer *out);

/* What these return belongs to the document. */
dom_kind dom_kind_of(const dom_value *value);
const dom_value *dom_member(const dom_value *object, const char *key);
const dom_value *dom_item(const dom_value *array, size_t index);
/* Steps through the members in the order of the source. Returns false after the last. */
bool dom_next_member(const dom_value *object, dom_cursor *cursor);
/* The number of items or members. */
size_t dom_size(const dom_value *container);
/* A NUL follows the text. Its data is NULL if the value is not a string. */
text dom_text(const dom_value *string);
int64_t dom_integer_or(const dom_value *integer, int64_t otherwise);
bool dom_is_true(const dom_value *value);
bool dom_equals(const dom_value *left, const dom_value *right);

/* The caller owns what these return, until it releases it or puts it in a container. */
dom_value *dom_new_object(void);
dom_value *dom_new_array(void);
dom_value *dom_new_null(void);
dom_value *dom_new_boolean(bool value);
dom_value *dom_new_integer(int64_t value);
dom_value *dom_new_string(text utf8);
PRINTF_LIKE(1, 2) dom_value *dom_new_formatted(const char *format, ...);
/* A string of users' text, with U+FFFD for control characters and undecodable bytes. */
dom_value *dom_new_sanitised_string(text value);
/* A string of the UTF-8 in `content`, which it empties. */
dom_value *dom_take_string(buffer *content);
/* The same value, with one more owner. */
dom_value *dom_share(dom_value *value);
void dom_release(dom_value *value);

/* These take over `value`, and release the container if that fails, so that a run of them needs no checks. */
void dom_put(dom_value **object, const char *key, dom_value *value);
void dom_push(dom_value **array, dom_value *value);

const char *dom_library_version(void);
