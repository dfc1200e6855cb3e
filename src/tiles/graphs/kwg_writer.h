/* Making the KWG file of a lexicon. */
#pragma once

#include "core/base/monitor.h"
#include "tiles/graphs/kwg.h"
#include "tiles/graphs/word_graph.h"

/* Zeroed, it has no words. */
typedef struct {
    buffer paths[TILE_SET_MAX_TILES]; /* by first tile, and without it */
    size_t word_count;
} kwg_writer;

/* `word` is some tiles, each plus 1, and fewer than KWG_MAX_DEPTH. If memory runs out, finishing fails. */
static inline void kwg_writer_add(kwg_writer *self, text word) {
    buffer *paths = &self->paths[(uint8_t)word.data[0] - 1];
    buffer_append_text(paths, text_from(word, 1));
    buffer_append_byte(paths, '\0');
    self->word_count++;
}

/* Appends the DAWG and the GADDAG, which depend on neither the words' order nor the threads, and leaves the
 * writer empty. Errors have no place. */
bool kwg_writer_finish(kwg_writer *self, unsigned threads, monitor *watcher, buffer *out,
                       tilesift_error *error);
void kwg_writer_free(kwg_writer *self);
