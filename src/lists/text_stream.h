/* The text of a series of lists in UTF-8, chunk by chunk, with each file's layout found at its start. */
#pragma once

#include "codecs/prefetching_reader.h"
#include "lists/list.h"

typedef struct {
    const list_settings *settings;
    prefetching_reader *input;
    transcoder converter;
    chunk spare;
    buffer json_lines;
    size_t json_served;
} text_stream;

void text_stream_close(text_stream *self);

/* Each of these replaces the block's text, which may end anywhere, and sets how the reading went. */

/* Starts a file: fills the layout and the note, and leaves out the title and header. `offset` is theirs. */
bool text_stream_start(text_stream *self, const char *name, list_block *block, tilesift_error *error);
bool text_stream_next(text_stream *self, list_block *block, size_t chunk_size, tilesift_error *error);
