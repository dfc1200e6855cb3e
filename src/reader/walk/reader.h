/* Cuts a series of lists, or a range of their bytes, into blocks of whole records. */
#pragma once

#include "reader/walk/block_spool.h"
#include "reader/walk/list_text.h"

/* The records that start from `from` in the first file to before `to` in the last, in bytes of their UTF-8.
 */
typedef struct {
    bool starts_inside; /* else the first file's title and header belong to this range */
    uint64_t from;
    bool ends_inside;
    uint64_t to;
    /* Reading can begin just before `from`, and this is the first file's layout. Lines are then not counted.
     */
    bool jumps;
    list_layout layout;
} shard_byte_range;

typedef struct {
    prefetch_plan input;
    const list_settings *settings; /* borrowed */
    shard_byte_range byte_range;   /* zeroed, it is everything */
    bool counts_lines;             /* fills each block's `lines_before`, at some cost */
    bool is_part;                  /* of the files that the options are for */
} reader_plan;

typedef struct {
    reader_plan plan;
    list_text input;
    size_t file;
    size_t lists; /* that have been started */
    containers_met containers;
    bool is_inside_file;
    uint64_t offset;

    /* Of the present list. */
    bool started;
    list_layout layout;
    void *parser;
    chunk piece; /* that the parser was last given */
    cut_state cutting;
    buffer carried; /* the unfinished record at the end of the last block */
    uint64_t lines;
    uint64_t counted; /* for the column `line` */

    list_block peeked; /* a copy of the latest, which the caller may split */
    spool ahead;       /* those that were peeked at */
    enum { SPOOL_UNUSED, SPOOL_FILLING, SPOOL_REPLAYING } spooling;
    spool kept; /* for another pass */
    uint64_t kept_start;
    buffer stamps; /* uint64_t for each file, if they are read again */
} list_reader;

bool list_reader_open(list_reader *self, const reader_plan *plan, tilesift_error *error);
void list_reader_close(list_reader *self);

/* After the first block: whether the file could be read from any line of its stored text. */
bool list_reader_can_jump(const list_reader *self);

/* Reads one more block ahead of its turn, before any is taken. The first tells what fields there are. */
bool list_reader_peek(list_reader *self, tilesift_error *error);
/* Call until a block is `last`. An error that has a line travels as the block's fault. */
bool list_reader_next(list_reader *self, list_block *block, tilesift_error *error);

/* Call the first before any block is taken, and the second after the last. Files are then read again, and it
 * is an error if one changes. If there is a pipe among them, all blocks are kept instead. */
void list_reader_expect_rewind(list_reader *self);
/* In place of the first, at any time: the rewind comes back to here. The blocks from here on are kept. */
void list_reader_mark(list_reader *self);
bool list_reader_rewind(list_reader *self, tilesift_error *error);
