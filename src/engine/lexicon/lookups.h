/* What the lexicon says of a batch's selected rows. Each kind of lookup is made when a column first asks for
 * it, and then serves all the columns, conditions and sort keys, since a selection only ever narrows. */
#pragma once

#include "engine/lexicon/index.h"

typedef struct lexicon_lookups {
    const lexicon_index *index;
    isa isa;
    bool has_hooks;
    bool has_sets;
    bool has_ranks;
    arena long_alphagrams;
    /* By row. */
    uint8_t hooks[(BATCH_ENTRIES + 1) * MAX_MAP_VALUE]; /* each as wide as it needs; see lexicon_hooks_of */
    anagram_set sets[BATCH_ENTRIES];
    uint32_t ranks[BATCH_ENTRIES]; /* 0 if the entry is not in the lexicon */
} lexicon_lookups;

static inline void lexicon_lookups_free(lexicon_lookups *self) {
    if (self != NULL)
        arena_free(&self->long_alphagrams);
    free(self);
}

/* Lends `self` to a batch, until the next call. It is NULL in a run that has no lexicon. */
static inline void lexicon_lookups_begin(lexicon_lookups *self, const lexicon_index *index, isa which,
                                         entry_batch *batch) {
    batch->lexicon = self;
    if (self == NULL)
        return;
    self->index = index;
    self->isa = which;
    self->has_hooks = self->has_sets = self->has_ranks = false;
}

static inline uint8_t *lexicon_hooks_of(lexicon_lookups *self, size_t row) {
    return self->hooks + row * MAX(2 * self->index->hooks.bytes_per_end, KEY_WIDTH);
}

/* Each fills its array in batch->lexicon. Ranks bring the sets too. The last two return false if memory ran
 * out. */
void lexicon_look_up_hooks(const entry_batch *batch);
bool lexicon_look_up_sets(const entry_batch *batch);
bool lexicon_look_up_ranks(const entry_batch *batch);
