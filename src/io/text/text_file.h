/* Small text files, read whole however they were saved. */
#pragma once

#include "io/codecs/decompressor.h"

enum { TEXT_FILE_LIMIT = 16 << 20 };

/* Tile sets and boards are at format 1. A later format will start with "# tilesift format N", and this
 * refuses it, so that it is never misread. */
bool text_file_check_format(text content, const char *file, tilesift_error *error);

/* Fills `out` with a file's text, with no byte-order mark or final Ctrl-Z. Bytes that are not UTF-8 stay, as
 * they do no harm in a comment: a parser gives the text that it uses to utf8_check. */
bool text_file_read(const char *path, buffer *out, tilesift_error *error);

/* Its two halves: unpacking the file, and decoding those bytes. */
bool text_file_read_bytes(const char *path, size_t limit, buffer *out, tilesift_error *error);
bool text_file_decode(text stored, const char *file, buffer *out, tilesift_error *error);
/* The first half, for a file whose start is in `out` already. */
bool text_file_read_rest(decoded_file *input, bool has_ended, size_t limit, buffer *out,
                         tilesift_error *error);
/* Decoding alone, which refuses no content. With no `encoding`, it goes by a byte-order mark. */
bool text_file_transcode(text stored, const char *encoding, buffer *out, tilesift_error *error);

/* Whether a name that is not built in was meant as a path, rather than misspelled. */
bool text_file_looks_like_path(const char *name);

/* Chooses a built-in file by name, or else reads the file `name`. `kind` is for the error. */
bool text_file_read_or_built_in(const char *name, const char *const *built_in_names,
                                const char *const *built_in_contents, const char *kind, buffer *out,
                                tilesift_error *error);
