/* Turning other encodings into UTF-8, with iconv. */
#pragma once

#include <iconv.h>

#include "core/base/buffer.h"

#define ENCODING_HAS_NULS "every other byte is NUL, as in UTF-16 with no byte-order mark"

bool encoding_is_utf8(const char *name);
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

/* A one-byte encoding, for lines that are not UTF-8. */
typedef struct {
    const char *name;
    int32_t upper_half[128];
} code_page;

/* The first of the Windows code pages that can write all of `letters`, or else Windows-1252. With no letters
 * to go by, it is the first that reads `sample` as words. */
bool code_page_choose(code_page *self, text letters, text sample, tilesift_error *error);
void code_page_decode(const code_page *self, text bytes, buffer *out);

/* Trims an entry or a cell. If it is not UTF-8 and there is a fallback, decodes it into `decoded` first. */
text encoding_trim_and_decode(text value, const code_page *fallback, buffer *decoded);
