/* The text of a series of lists in UTF-8, chunk by chunk, with each list's layout found at its start. */
#pragma once

#include "reader/archives/list_source.h"
#include "reader/converters/converter.h"
#include "reader/lists/list.h"
#include "tiles/graphs/kwg_reader.h"

/* Zeroed, it is closed. */
typedef struct {
    const list_settings *settings;
    list_source source;
    transcoder transcoder;
    chunk spare;
    converter converter;
    kwg_reader *graph; /* if the list is a word graph */
    buffer graph_file;
    uint64_t sheet_rows; /* that have been written as CSV */
    /* What the source has met, and the converter or the graph has not reached. */
    bool ends_file;
    tilesift_error held_fault;
} text_stream;

bool text_stream_open(text_stream *self, const prefetch_plan *plan, const list_settings *settings,
                      tilesift_error *error);
void text_stream_close(text_stream *self);

/* Each of these names the block, replaces its text, which may end anywhere, and sets how the reading went. */

/* Starts a list: fills the layout and the note, and leaves out the title and header, which `offset` passes.
 */
bool text_stream_start(text_stream *self, list_block *block, tilesift_error *error);
bool text_stream_next(text_stream *self, list_block *block, tilesift_error *error);
