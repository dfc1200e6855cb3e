/* A block of whole records, with all that a thread needs to split it. */
#pragma once

#include "io/codecs/chunk.h"
#include "reader/model/layout.h"

#define LIST_LONG_LINE "the line is longer than 64 KiB; put one entry on each line"
#define LIST_LONG_ENTRY "the entry is longer than 64 KiB; check that the file is a list of words"
#define LIST_LONG_RECORD "the record is longer than 64 KiB, or a quote in it is not closed; close the quote"

enum { LIST_NOTE_SIZE = 256 };

/* Where a format whose records are not lines has found an entry. Places are offsets into the block's text. */
typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t record_start; /* of the text that also holds its other fields */
    uint32_t record_end;
    uint32_t first_cell; /* among the block's `cell_ends`, if a parser has made it */
    uint32_t line;       /* from 0, within the block */
} indexed_row;

/* What splitting a block found. */
typedef struct {
    uint32_t lines;
    uint32_t skipped;
    uint32_t taken;
    uint32_t bare_comments; /* with no space, so they may be meant as entries */
    bool has_text;
    uint32_t total_line; /* from 1, if the last row with text is headed Total or Sum */
    uint32_t entries;    /* these two are for whoever scores the block to fill */
    uint32_t unspellable;
} block_tally;

/* What keeps its memory from one block to the next. */
typedef struct {
    buffer member_name;
    buffer rows;      /* indexed_row */
    buffer cell_ends; /* uint32_t */
    buffer masked;    /* a copy of a table's text, with no separator or line end inside quotes */
} block_storage;

typedef enum {
    QUOTES_NONE,
    QUOTES_SIMPLE,  /* each is at a field's edge or doubled, and none holds a separator or line end */
    QUOTES_REGULAR, /* some do */
    QUOTES_IRREGULAR
} block_quoting;

/* What a format carries from one block of a list to the next. It starts zeroed. */
typedef struct {
    uint8_t bytes[64];
} cut_state;

typedef struct {
    chunk text; /* a line end comes before it, and zeros after it */
    block_storage storage;
    size_t next_cell; /* the first of the row that a parser is adding */
    bool is_indexed;  /* its rows are found already, and so is the tally of its lines */
    block_quoting quoting;
    cut_state start_state;
    size_t file;
    const char *name; /* of the list */
    list_layout layout;
    uint64_t offset;      /* of the text, among that of all the file's lists */
    uint64_t list_offset; /* of a list that starts here */
    size_t own_start;     /* of indexed rows, those outside these offsets belong to other shards */
    size_t own_end;
    uint64_t lines_above;      /* the lines of the list that its rows count from, if a parser has made it */
    uint64_t lines_before;     /* what the column `line` has counted, if the reader counts */
    uint64_t passed_lines;     /* between the last block and this one */
    uint64_t heading_lines;    /* those of them that count as skipped */
    char note[LIST_NOTE_SIZE]; /* how a list that starts here is read, or empty */
    bool starts_list;
    bool ends_list;
    bool ends_file;
    bool last; /* of the run */
    bool streaming;
    uint64_t stored_bytes;
    block_tally tally;
    /* Unless its status is TILESIFT_OK, the input goes wrong on the line after those tallied. */
    tilesift_error fault;
    uint64_t fault_line; /* or on this one of the list, if it is set */
    const char *stop;    /* where splitting met the fault; else NULL */
} list_block;

/* Empties its text and its rows. Returns false if memory ran out. */
bool list_block_clear(list_block *self);
/* Puts a line end before the text, and zeros after it. */
void list_block_frame(list_block *self);
void list_block_free(list_block *self);
bool list_block_check(const list_block *self, tilesift_error *error);

static inline size_t list_block_row_count(const list_block *self) {
    return BUFFER_COUNT(indexed_row, &self->storage.rows);
}

/* A format that has a parser builds its blocks with these. A row's cells are copied in order; the column of
 * the layout is the entry. `line` is the row's in the list, from 1, and never falls. */
void list_block_add_cell(list_block *self, text value);
void list_block_end_row(list_block *self, uint64_t line);

static inline void list_block_add_entry(list_block *self, text value, uint64_t line) {
    list_block_add_cell(self, value);
    list_block_end_row(self, line);
}

/* A parser returns once this is true. */
static inline bool list_block_is_full(const list_block *self) {
    return chunk_text(&self->text).size >= CHUNK_USUAL_SIZE || self->text.bytes.failed;
}

/* Copies a row of another block, with its line. */
void list_block_copy_row(list_block *self, const list_block *from, const indexed_row *row);
size_t list_block_cell_count(const list_block *self, const indexed_row *row);
/* A cell of such a row; empty if it has too few. */
text list_block_cell(const list_block *self, const indexed_row *row, size_t column);
