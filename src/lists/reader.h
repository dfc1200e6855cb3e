/* Cuts a series of lists into blocks of whole lines, in UTF-8. */
#pragma once

#include "io/feed.h"
#include "lists/list.h"

typedef struct {
    feed_plan plan;
    const list_settings *settings;
    feed *feed;
    size_t file;
    bool started; /* on the present file */
    transcoder converter;
    chunk spare;
    buffer carried; /* the unfinished line at the end of the last block */
} list_reader;

/* Borrows `settings` and the plan's paths. */
bool list_reader_open(list_reader *self, const feed_plan *plan, const list_settings *settings,
                      tilesift_error *error);
void list_reader_close(list_reader *self);

/* Call until a block is `last`. An error that has a line travels as the block's fault. */
bool list_reader_next(list_reader *self, list_block *block, tilesift_error *error);
