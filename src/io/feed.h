/* The decoded bytes of a series of files, chunk by chunk. Where chunks end depends on the files alone.
 *
 * One thread at a time takes chunks. Other threads may help by decoding later sections of this file and the
 * next ones, as far ahead as a fixed budget allows. */
#pragma once

#include "base/monitor.h"
#include "io/chunk.h"

typedef struct feed feed;

typedef struct {
    const char *const *paths; /* borrowed */
    size_t count;
    size_t chunk_size;
    const monitor *monitor;
    unsigned helpers;
    uint64_t start; /* decoded bytes to leave out of the first file */
} feed_plan;

typedef struct {
    bool ends_file;
    bool streaming;        /* a decoder with a window is part-way through a long stream */
    uint64_t stored_bytes; /* how much of the file the chunk took up */
} feed_step;

bool feed_open(const feed_plan *plan, feed **opened, tilesift_error *error);
void feed_close(feed *self);

/* Replaces `into` with the next chunk, which may be empty. Call it until the last file has ended.
 * After an error, `into` holds what was decoded before it. Errors are as for source_read. */
bool feed_next(feed *self, chunk *into, feed_step *step, tilesift_error *error);

/* Whether feed_next would have to wait for a helper. */
bool feed_is_held_up(feed *self);
bool feed_wants_help(feed *self);
/* Decodes one chunk ahead. Returns false if there was none to do. */
bool feed_help(feed *self);
