#include "reader/graph/graph.h"

#include "tiles/graphs/kwg_reader.h"

typedef struct {
    buffer file;
    kwg_reader *words;
    uint64_t count;
    /* The words that --skip-last may yet leave out are those that this one has had, and `words` has not. */
    kwg_reader *ahead;
    int64_t lead;
} graph;

bool graph_open(buffer *file, const list_settings *settings, void **state, char note[LIST_NOTE_SIZE],
                tilesift_error *error) {
    graph *self = *state = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    buffer_swap(&self->file, file);
    if (!kwg_reader_open(buffer_text(&self->file), settings->speller, &self->words, error) ||
        (settings->given.skip_last > 0 &&
         !kwg_reader_open(buffer_text(&self->file), settings->speller, &self->ahead, error)))
        return false;
    kwg_reader_describe(self->words, note, LIST_NOTE_SIZE);
    return true;
}

static bool next_word(graph *self, int64_t skip_last, text *word, tilesift_error *error) {
    for (; self->ahead != NULL && self->lead <= skip_last; self->lead++)
        if (!kwg_reader_next(self->ahead, word, error) || word->size == 0)
            return error->status == TILESIFT_OK;
    self->lead--;
    return kwg_reader_next(self->words, word, error);
}

static bool fill(void *state, text_supply input, list_block *block, bool *has_ended, tilesift_error *error) {
    (void)input;
    graph *self = state;
    error->status = TILESIFT_OK;
    for (text word; !*has_ended && !list_block_is_full(block);) {
        block->fault_line = ++self->count;
        if (!next_word(self, block->layout.reading.skip_last, &word, error))
            return false;
        *has_ended = word.size == 0;
        if (!*has_ended && (int64_t)self->count > block->layout.reading.skip)
            list_block_add_entry(block, word, self->count);
    }
    block->fault_line = 0;
    return true;
}

static void close_graph(void *state) {
    graph *self = state;
    if (self == NULL)
        return;
    kwg_reader_free(self->words);
    kwg_reader_free(self->ahead);
    buffer_free(&self->file);
    free(self);
}

const format graph_format = {.parser = &(const format_parser){.fill = fill, .close = close_graph}};
