/* The decoded bytes of a stretch of an input: plain, or in one of the compression formats. */
#pragma once

#include "io/codecs/compression.h"
#include "io/codecs/frame_verifier.h"
#include "io/codecs/unpacker.h"

#define DECOMPRESS_TO_END UINT64_MAX

/* Zeroed, it is ready to start. It keeps its decoder from one stretch to the next of the same format. */
typedef struct {
    input_file *file;
    uint64_t offset; /* of the next stored byte to read */
    uint64_t end;
    buffer stored; /* compressed bytes, of which `used` are decoded */
    size_t used;
    bool drained;    /* no more stored bytes will come */
    bool unfinished; /* inside a frame or member */
    bool may_be_lz4; /* no text has come since the start of the file */
    const decoder *decoder;
    void *decoder_state;
    frame_verifier verifier; /* of zstd frames */
    unpacker *unpacker;      /* for a format that has no decoder */
} decompressor;

/* Borrows `file`. The stretch is whole frames or members. The first read detects the file's compression, so
 * call compression_detect before threads share a file. */
void decompressor_start(decompressor *self, input_file *file, uint64_t offset, uint64_t end);
void decompressor_free(decompressor *self);

/* Appends up to `max_size` bytes, waiting for at least one. None means the end. An error about the content
 * has status TILESIFT_BAD_INPUT and no place, since the caller may know the line. */
bool decompressor_read(decompressor *self, buffer *out, size_t max_size, tilesift_error *error);

/* Appends `max_size` bytes, or fewer and sets *ended. What was decoded before an error stays in `out`. */
bool decompressor_fill(decompressor *self, buffer *out, size_t max_size, bool *ended, tilesift_error *error);

/* Gives an error about the content its place. Returns false. */
static inline bool decompressor_locate_error(tilesift_error *error, const char *name, uint64_t line) {
    return error->status == TILESIFT_BAD_INPUT && error_at(error, name, line);
}

/* The offset of the first stored byte that is not decoded yet. */
static inline uint64_t decompressor_position(const decompressor *self) {
    return self->offset - (self->stored.size - self->used);
}

/* A whole file with its decompressor, for one thread. Zeroed, it is closed. */
typedef struct {
    input_file file;
    decompressor decoder;
} decoded_file;

bool decoded_file_open(decoded_file *self, const char *path, const monitor *watcher, tilesift_error *error);
void decoded_file_close(decoded_file *self);
