/* JSON, with Jansson. Other folders reach it through this header. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* The caller releases *document. An error names the file and line. */
bool json_parse(text content, const char *file, size_t flags, json_t **document, tilesift_error *error);
/* Reads one of the project's own files, even after an editor has saved it in another encoding. */
bool json_read_file(const char *path, json_t **document, tilesift_error *error);
/* Checks that a document's "format" is from 1 to `newest`. `kind` names what it should be. */
bool json_check_format(const json_t *document, int newest, const char *kind, const char *file,
                       tilesift_error *error);
/* Appends an indented document and releases it. NULL stands for one that ran out of memory. */
void json_finish(json_t *document, buffer *out);

/* A string of users' text, with U+FFFD for control characters and undecodable bytes. */
json_t *json_harmless_string(text value);

/* A string of the UTF-8 in `content`, which it empties. */
json_t *json_take_string(buffer *content);

/* These take over `value`, and release the container if that fails, so that a run of them needs no checks. */
void json_put(json_t **object, const char *key, json_t *value);
void json_push(json_t **array, json_t *value);
