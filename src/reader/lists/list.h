/* What the stages that read word lists share: a block of whole records. */
#pragma once

#include "io/codecs/chunk.h"
#include "reader/sniff/input_warning.h"
#include "reader/sniff/layout.h"

#define LIST_LONG_LINE "the line is longer than 64 KiB; put one entry on each line"

/* What splitting a block found. Lines count from 1 within the block. */
typedef struct {
    uint32_t lines;
    uint32_t skipped;
    input_warnings warnings;
    uint32_t entries; /* these two are for whoever scores the block to fill */
    uint32_t unspellable;
} block_tally;

typedef struct {
    chunk text; /* whole records, each with its line end; a line end comes before it and zeros after it */
    size_t file;
    const char *name; /* of the list */
    buffer member_name;
    list_layout layout;
    uint64_t offset;           /* of the text, in the UTF-8 of all the file's lists */
    uint64_t list_offset;      /* of a list that starts here */
    uint64_t lines_before;     /* the text's, if the reader counts lines */
    uint64_t passed_lines;     /* between the last block and this one */
    uint64_t heading_lines;    /* those of them that count as skipped */
    char note[LIST_NOTE_SIZE]; /* what was guessed about a list that starts here, or empty */
    ambiguity cuts_phrases;
    input_warnings file_warnings; /* a converter's, with the lines of the file */
    bool ends_list;
    bool ends_file;
    bool last; /* of the run */
    bool streaming;
    uint64_t stored_bytes;
    block_tally tally;
    /* Unless its status is TILESIFT_OK, the input goes wrong on the line after those tallied. */
    tilesift_error fault;
    uint64_t fault_line; /* or here, if a converter has set it */
} list_block;

static inline void list_block_free(list_block *self) {
    buffer_free(&self->text.bytes);
    buffer_free(&self->member_name);
}

static inline void list_block_fail_as_too_long(list_block *self, const list_settings *settings) {
    if (self->layout.separator == 0)
        error_fill(&self->fault, TILESIFT_BAD_INPUT, LIST_LONG_LINE);
    else
        error_fill(&self->fault, TILESIFT_BAD_INPUT,
                   "the record is longer than 64 KiB, or a quote in it is not closed; close the quote, or "
                   "use %sformat spaces or lines",
                   list_option_prefix(settings));
}

/* Ends the block at `at`, where its fault lies. */
static inline void list_block_cut(list_block *self, const char *at) {
    self->text.bytes.size = (size_t)(at - self->text.bytes.data);
    memset(buffer_end(&self->text.bytes), 0, BUFFER_PADDING);
}
