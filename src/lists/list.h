/* What the stages that read word lists share: the settings, and a block of whole lines. */
#pragma once

#include "io/chunk.h"
#include "io/encoding.h"
#include "simd/isa.h"

enum { LIST_LINE_LIMIT = 64 << 10, LIST_HEAD_SIZE = 64 << 10 };

typedef struct {
    bool keep_comments;
    const code_page *fallback; /* for lines that are not UTF-8; NULL leaves them as they are */
    isa isa;
} list_settings;

/* What splitting a block found. Lines count from 1 within the block. */
typedef struct {
    uint32_t lines;
    uint32_t skipped;
    uint32_t first_legacy_line; /* the first that was not UTF-8, or 0 */
} block_tally;

typedef struct {
    chunk text; /* whole lines, each with its end; readable a vector's width beyond both ends */
    size_t file;
    bool ends_file;
    bool last; /* of the run */
    bool streaming;
    uint64_t stored_bytes;
    block_tally tally;
    /* Unless its status is TILESIFT_OK, the input goes wrong on the line after those tallied. */
    tilesift_error fault;
} list_block;

#define LIST_LONG_LINE "the line is longer than 64 KiB; put one entry on each line"

static inline void list_block_fail_long_line(list_block *self) {
    error_fill(&self->fault, TILESIFT_BAD_INPUT, LIST_LONG_LINE);
}
