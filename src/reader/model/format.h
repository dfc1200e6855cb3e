/* What a format does. The table of them is in choice/formats.c. */
#pragma once

#include "reader/model/sample.h"
#include "reader/model/splitter.h"

/* The rest of a list's text, a piece at a time. A piece may end anywhere, and lasts until the next call. */
typedef struct {
    bool (*next)(void *context, text *piece, bool *is_last, tilesift_error *error);
    void *context;
} text_supply;

/* For a format that must be parsed in order, and whose entries are not in the file as they stand. */
typedef struct {
    /* It borrows the first two. The caller closes *state, even after a failure. */
    bool (*open)(const list_layout *layout, const list_settings *settings, void **state,
                 tilesift_error *error);
    /* Adds rows until the block is full, or the list has ended. The rows before an error stay. An error has
     * no place: set the block's `fault_line`. The first piece starts after `reading.skip` lines. */
    bool (*fill)(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error);
    void (*close)(void *state);
} format_parser;

typedef struct format {
    const char *description; /* for the note: "the strings of a JSON array"; may be NULL */

    /* Completes a layout that has its reading, and lists the fields. The sample starts after the skipped
     * lines, and is moved past any header. May be NULL. */
    bool (*prepare)(list_layout *layout, list_sample *sample, list_headings *headings, tilesift_error *error);

    /* A format has either a parser... */
    const format_parser *parser;

    /* ...or says where its text may be cut, so that any thread can split a block. This gives the size of the
     * whole records at the block's start, and may index them or fill the block's fault. */
    size_t (*cut)(cut_state *state, list_block *block, const list_settings *settings, bool must_index);
    /* Its records are lines, which this narrows to their entries; or else `index` finds the block's rows. */
    void (*split)(record_splitter *splitter, text rest);
    void (*index)(list_block *block, const list_settings *settings);

    /* For a row that the kernel has deferred: replaces *entry with its value, and says whether there is one.
     * With NULL, it is unescaped, and there is one unless that is empty. */
    bool (*clean)(record_splitter *splitter, size_t row, text *entry);
    /* Finds the kept fields of the selected rows, and marks the slots that are surely plain. With NULL, the
     * entry is the only field. */
    void (*take_fields)(record_splitter *splitter, bool *is_plain);
    /* The value of such a field, which may be put in the splitter's `unescaped`. NULL takes it as it is. */
    text (*unescape)(record_splitter *splitter, text cell);
} format;

/* Adds the readings that fit, and returns whether the sample is of its kind. With --format, only that
 * format's is asked, and it must add one. A question needs no more than the readings: the chooser makes their
 * offers. */
typedef bool (*format_proposer)(const list_sample *sample, reading_choice *choice);
