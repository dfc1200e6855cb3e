/* The decoded bytes of a series of files, chunk by chunk. Where chunks end depends on the files alone.
 *
 * One thread at a time takes chunks. Other threads may help by decoding later sections of this file and the
 * next ones, as far ahead as a fixed budget allows. */
#pragma once

#include "core/base/monitor.h"
#include "io/codecs/chunk.h"

typedef struct prefetching_reader prefetching_reader;

typedef struct {
    const char *const *paths; /* borrowed */
    size_t count;
    size_t chunk_size;
    const monitor *monitor;
    unsigned helpers;
    uint64_t start; /* decoded bytes to leave out of the first file */
} prefetch_plan;

typedef struct {
    bool ends_file;
    bool streaming;        /* a decoder with a window is part-way through a long stream */
    uint64_t stored_bytes; /* how much of the file the chunk took up */
} chunk_info;

bool prefetching_reader_open(const prefetch_plan *plan, prefetching_reader **opened, tilesift_error *error);
void prefetching_reader_close(prefetching_reader *self);

/* Replaces `into` with the next chunk, which may be empty. Call it until the last file has ended.
 * After an error, `into` holds what was decoded before it. Errors are as for decompressor_read. */
bool prefetching_reader_next(prefetching_reader *self, chunk *into, chunk_info *step, tilesift_error *error);

/* The present file, which is plain and seekable, ends with the chunks that are under way. */
void prefetching_reader_cut_file_short(prefetching_reader *self);

/* Whether prefetching_reader_next would have to wait for a helper. */
bool prefetching_reader_would_block(prefetching_reader *self);
bool prefetching_reader_wants_help(prefetching_reader *self);
/* Decodes one chunk ahead. Returns false if there was none to do. */
bool prefetching_reader_help(prefetching_reader *self);
