/* The table at the end of a file in zstd's seekable format: each frame's stored and decoded size. */
#pragma once

#include "base/buffer.h"
#include "files/input_file.h"

typedef struct {
    uint32_t stored;
    uint32_t decoded;
} frame_sizes;

/* The entries stay in the file, so that memory does not depend on what it claims. */
typedef struct {
    uint64_t offset; /* of the first entry */
    uint32_t entry_size;
    uint32_t count;
    uint64_t decoded_size;
} seek_table;

/* Whether the file ends in a table that accounts for all of it. */
bool seek_table_find(seek_table *self, const input_file *file);
bool seek_table_read(const seek_table *self, const input_file *file, uint32_t index, frame_sizes *sizes);

/* Appends the table as a skippable frame. */
void seek_table_write(const frame_sizes *frames, size_t count, buffer *out);
