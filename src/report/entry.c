#include "report/entry.h"

void entry_append_sorted_tiles(entry_view *self, buffer *out) {
    const spelling *word = entry_spelling(self);
    uint32_t counts[TILE_SET_MAX_TILES];
    size_t kinds = self->scorer->set.size;
    if (!buffer_reserve(out, word->tiles.size))
        return;
    memset(counts, 0, kinds * sizeof *counts);
    for (size_t i = 0; i < word->tiles.size; i++)
        counts[spelling_tiles(word)[i]]++;
    /* A counting sort, so that even the longest line takes linear time. */
    for (uint32_t id = 0, place = 0; id < kinds; id++) {
        uint32_t count = counts[id];
        counts[id] = place;
        place += count;
    }
    for (size_t i = 0; i < word->tiles.size; i++)
        buffer_end(out)[counts[spelling_tiles(word)[i]]++] = (char)spelling_tiles(word)[i];
    out->size += word->tiles.size;
}
