/* Turning other encodings into UTF-8, with iconv. */
#pragma once

#include <iconv.h>

#include "core/base/buffer.h"

#define ENCODING_HAS_NULS "every other byte is NUL, as in UTF-16 with no byte-order mark"

/* For a message, and never to read by: the UTF-16 that has NULs where `head` has them, or NULL. */
const char *encoding_suggested_by_nuls(text head);

/* For files that take no --encoding: it fails with the iconv command. */
bool encoding_check_no_nuls(text head, const char *file, tilesift_error *error);

/* Converts one file. Zeroed, it is closed. */
typedef struct {
    bool active; /* false if the bytes are taken as they are */
    iconv_t converter;
    size_t unit;    /* bytes to step over where decoding fails */
    buffer pending; /* a character that the last piece ended in the middle of */
} transcoder;

/* Chooses by `requested` or, if that is NULL, by a byte-order mark at the start of `head`. */
bool transcoder_open(transcoder *self, const char *requested, text head, tilesift_error *error);
void transcoder_close(transcoder *self);
/* Appends UTF-8 for the next piece of the file. What cannot be decoded becomes U+FFFD. */
void transcoder_convert(transcoder *self, text piece, bool last, buffer *out);
