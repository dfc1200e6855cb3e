#include "engine/lexicon/lookups.h"

#include "tiles/batch/alphagrams.h"

void lexicon_look_up_hooks(const entry_batch *batch) {
    lexicon_lookups *self = batch->lexicon;
    for (size_t first = 0; !self->has_hooks && first < batch->selected.count; first += SPELLINGS_AT_ONCE) {
        const uint16_t *rows = batch->selected.rows + first;
        const uint8_t *found[SPELLINGS_AT_ONCE];
        size_t count = spelling_map_find_rows(&self->index->hooks.remainders, batch, first, found);
        for (size_t i = 0; i < count; i++)
            tiles_copy((char *)lexicon_hooks_of(self, rows[i]),
                       (text){(const char *)found[i], 2 * self->index->hooks.bytes_per_end});
    }
    self->has_hooks = true;
}

bool lexicon_look_up_sets(const entry_batch *batch) {
    lexicon_lookups *self = batch->lexicon;
    for (size_t first = 0; !self->has_sets && first < batch->selected.count; first += SPELLINGS_AT_ONCE) {
        const uint16_t *rows = batch->selected.rows + first;
        size_t count = MIN(batch->selected.count - first, SPELLINGS_AT_ONCE);
        tile_key sorted[SPELLINGS_AT_ONCE];
        text alphagrams[SPELLINGS_AT_ONCE];
        const uint8_t *found[SPELLINGS_AT_ONCE];
        arena_reset(&self->long_alphagrams);
        if (!ISA_CHOOSE(alphagram_maker, self->isa)
                 ->make(batch->keys, rows, count, sorted, &self->long_alphagrams))
            return false;
        for (size_t i = 0; i < count; i++)
            alphagrams[i] = tile_key_content(&sorted[i]);
        spelling_map_find(&self->index->anagrams.sets, alphagrams, count, found);
        for (size_t i = 0; i < count; i++)
            memcpy(&self->sets[rows[i]], found[i], sizeof(anagram_set));
    }
    self->has_sets = true;
    return true;
}

bool lexicon_look_up_ranks(const entry_batch *batch) {
    lexicon_lookups *self = batch->lexicon;
    const word_list *words = &self->index->words;
    const uint16_t *rows = batch->selected.rows;
    if (!lexicon_look_up_sets(batch))
        return false;
    if (self->has_ranks)
        return true;
    /* Most words have no anagram, so an entry that is known to be listed needs no comparing. */
    uint16_t unsure[BATCH_ENTRIES];
    size_t unsure_count = 0;
    uint32_t max_if_sure = self->index->is_the_input;
    for (size_t i = 0; i < batch->selected.count; i++) {
        anagram_set set = self->sets[rows[i]];
        self->ranks[rows[i]] = set.first + (set.count > 0);
        unsure[unsure_count] = rows[i];
        unsure_count += set.count > max_if_sure;
    }
    for (const uint16_t *row = unsure; row < unsure + unsure_count; row++)
        anagram_set_prefetch(self->sets[*row], words, batch->verdicts[*row].length);
    for (const uint16_t *row = unsure; row < unsure + unsure_count; row++)
        self->ranks[*row] =
            anagram_set_find_rank(self->sets[*row], words, tile_key_content(&batch->keys[*row]));
    self->has_ranks = true;
    return true;
}
