/* What the stages that read word lists share: the settings, a file's layout, and a block of whole records. */
#pragma once

#include "io/chunk.h"
#include "io/encoding.h"
#include "simd/isa.h"

enum { LIST_LINE_LIMIT = 64 << 10, LIST_HEAD_SIZE = 64 << 10, LIST_JSON_LIMIT = 64 << 20 };

#define LIST_LONG_LINE "the line is longer than 64 KiB; put one entry on each line"
#define LIST_LONG_RECORD                                                                                     \
    "the record is longer than 64 KiB, or a quote in it is not closed; close the quote, or use --format "    \
    "spaces or lines"

typedef enum {
    FORMAT_AUTO,
    FORMAT_LINES,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_SPACES,
    FORMAT_HUNSPELL,
    FORMAT_JSON
} list_format;

extern const char *const list_format_names[];

/* Zeroed, everything is guessed. */
typedef struct {
    list_format format;
    const char *field; /* a number from 1, or a column's name; may be NULL */
    bool exact_skip;   /* skip `skip` lines, and guess no title or header */
    uint64_t skip;
    bool keep_comments;
    const char *encoding;      /* may be NULL */
    const code_page *fallback; /* for lines that are not UTF-8; NULL leaves them as they are */
    isa isa;
} list_settings;

typedef enum {
    LAYOUT_LINES,
    LAYOUT_QUOTED, /* lines, each in double quotes */
    LAYOUT_TABLE,
    LAYOUT_SPACES,
    LAYOUT_HUNSPELL,
    LAYOUT_JSON /* the reader has turned it into quoted lines, one an item */
} layout_kind;

typedef struct {
    layout_kind kind;
    char separator;   /* of a table, else 0 */
    size_t field;     /* of a table or of spaces, from 0 */
    bool phrases;     /* with spaces, the entry runs from its field to the next number */
    bool fenced;      /* it is in a Markdown fence, whose end is no entry */
    bool has_numbers; /* so a last row may be their total */
} list_layout;

/* What is read in some way, but may not be what was meant. */
typedef enum {
    DOUBT_ENCODING,   /* a line is not UTF-8 */
    DOUBT_NO_ENTRY,   /* a row has text, but none in the field of the words */
    DOUBT_LONG_QUOTE, /* a quoted field takes in lines that look like rows */
    DOUBT_KINDS
} list_doubt;

/* What splitting a block found. Lines count from 1 within the block. */
typedef struct {
    uint32_t lines;
    uint32_t skipped;
    uint32_t doubted_line[DOUBT_KINDS]; /* the first, or 0 */
    uint32_t entries;                   /* these two are for whoever scores the block to fill */
    uint32_t unspellable;
} block_tally;

enum { LIST_NOTE_SIZE = 256 };

typedef struct {
    chunk text; /* whole records, each with its line end; a line end comes before it and zeros after it */
    size_t file;
    list_layout layout;
    uint64_t offset;           /* of the text, in the file's UTF-8 */
    uint64_t lines_before;     /* the text's, if the reader counts lines */
    uint64_t passed_lines;     /* between the last block and this one */
    uint64_t heading_lines;    /* those of them that count as skipped */
    char note[LIST_NOTE_SIZE]; /* what was guessed about a file that starts here, or empty */
    bool was_legacy;           /* JSON that the reader had to decode from the fallback */
    bool ends_file;
    bool last; /* of the run */
    bool streaming;
    uint64_t stored_bytes;
    block_tally tally;
    /* Unless its status is TILESIFT_OK, the input goes wrong on the line after those tallied. */
    tilesift_error fault;
} list_block;

/* Ends the block at `at`, where its fault lies. */
static inline void list_block_cut(list_block *self, const char *at) {
    self->text.bytes.size = (size_t)(at - self->text.bytes.data);
    memset(buffer_end(&self->text.bytes), 0, BUFFER_PADDING);
}
