/* Reading with libarchive: an xz, bzip2 or lz4 stream, or the members of a tar or zip archive.
 * An error about the content has status TILESIFT_BAD_INPUT and no place. */
#pragma once

#include "core/base/buffer.h"
#include "io/files/input_file.h"

typedef struct unpacker unpacker;

typedef enum { UNPACK_STREAM, UNPACK_TAR, UNPACK_ZIP } unpacker_kind;

typedef struct {
    /* The piece lasts until the next call. It is empty at the end. */
    bool (*next)(void *context, text *piece, tilesift_error *error);
    void *context;
} stored_pieces;

/* For a stream or a tar archive. The caller closes *opened, even after a failure. `format_name` is for
 * messages. */
bool unpacker_open(unpacker_kind kind, const char *format_name, stored_pieces source, unpacker **opened,
                   tilesift_error *error);
/* Goes by the directory at the end of a seekable file, which it borrows. Only that tells links from files. */
bool unpacker_open_zip_file(input_file *file, unpacker **opened, tilesift_error *error);
void unpacker_close(unpacker *self);

/* Moves to an archive's next regular file. Its name lasts until the next call, and is NULL after the last. */
bool unpacker_next_member(unpacker *self, const char **name, tilesift_error *error);
/* Reads from the stream or the present member. *got is 0 at its end. */
bool unpacker_read(unpacker *self, void *into, size_t capacity, size_t *got, tilesift_error *error);
