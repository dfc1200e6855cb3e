/* The table at the end of a file in zstd's seekable format, and the mark at the start of a packed list that
 * promises one. */
#pragma once

#include "core/base/buffer.h"
#include "io/files/input_file.h"

#define SEEK_TABLE_FRAME_MAGIC 0x184D2A5EU
#define PACK_FORMAT "2"
#define SEEKABLE_MAGIC 0x8F92EAB1U
enum { SEEK_FOOTER_SIZE = 9, SEEK_MAX_ENTRY_SIZE = 12 };

typedef struct {
    uint32_t stored;
    uint32_t decoded;
    uint32_t checksum; /* the low half of the content's XXH64, if the table has them */
} frame_sizes;

/* The entries stay in the file, so that memory does not depend on what it claims. */
typedef struct {
    uint64_t offset; /* of the first entry */
    uint32_t entry_size;
    uint32_t count;
    bool has_checksums;
    uint64_t decoded_size;
} seek_table;

bool seek_table_parse_footer(seek_table *self, const uint8_t *footer);
frame_sizes seek_table_parse_entry(const seek_table *self, const uint8_t *entry);
/* Of the skippable frame that holds the table. */
uint64_t seek_table_frame_size(const seek_table *self);

/* Whether the file ends in a table that accounts for all of it. */
bool seek_table_find(seek_table *self, const input_file *file);
bool seek_table_read(const seek_table *self, const input_file *file, uint32_t index, frame_sizes *sizes);

/* Appends the table as a skippable frame. */
void seek_table_write(const frame_sizes *frames, size_t count, buffer *out);

/* The mark is a skippable frame too, and has the first entry of the table. */
void pack_mark_write(buffer *out);
/* The format that the start of a frame declares, or empty if it is no mark. */
text pack_mark_format(text frame);
