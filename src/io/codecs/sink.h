/* An output, compressed if its name says so. Blocks are compressed on any thread and written in order. */
#pragma once

#include "core/base/buffer.h"
#include "io/files/output_file.h"

typedef struct sink sink;

typedef struct {
    buffer bytes;      /* filled by the caller */
    size_t frame_size; /* if the bytes are to be compressed in parts; else 0 */
    buffer compressed;
    uint32_t checksum;
} sink_block;

typedef struct {
    const char *path; /* borrowed */
    unsigned flags;   /* output_flags */
    unsigned threads; /* 0 is 1 */
    const monitor *monitor;
} sink_plan;

bool sink_open(const sink_plan *plan, sink **opened, tilesift_error *error);
/* The same for an output that is a function. It gets each block as it is, in order. */
typedef bool (*sink_function)(void *context, text bytes, tilesift_error *error);
bool sink_open_to_function(sink_function take, void *context, sink **opened, tilesift_error *error);
/* Discards the output unless it was committed. */
void sink_close(sink *self);

/* The first byte that is written will be this one instead. No worker can know that its block is the first to
 * have any. */
void sink_replace_first_byte(sink *self, char byte);
bool sink_is_empty(const sink *self);
bool sink_is_terminal(const sink *self);

bool sink_compresses(const sink *self);
/* Many workers may call this at once. */
bool sink_compress(sink *self, unsigned worker, sink_block *block, tilesift_error *error);
/* Writes a compressed block. */
bool sink_put(sink *self, sink_block *block, tilesift_error *error);
/* Both steps, while no worker is running. It fails if `bytes` ran out of memory. */
bool sink_write(sink *self, const buffer *bytes, tilesift_error *error);
bool sink_commit(sink *self, tilesift_error *error);

/* Writes a whole small output. */
bool sink_save(const char *path, unsigned flags, const buffer *bytes, tilesift_error *error);

static inline bool sink_save_and_free(const char *path, buffer *bytes, tilesift_error *error) {
    bool saved = sink_save(path, OUTPUT_REPLACE, bytes, error);
    buffer_free(bytes);
    return saved;
}

static inline void sink_block_free(sink_block *self) {
    buffer_free(&self->bytes);
    buffer_free(&self->compressed);
}
