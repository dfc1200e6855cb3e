/* One judged entry, which is spelled out only if something asks for its tiles. */
#pragma once

#include "score/scorer.h"

typedef struct {
    const tilesift_scorer *scorer;
    scorer_space *space;
    size_t index;
    verdict result;
    bool is_spelled;
} entry_view;

static inline entry_view entry_at(const tilesift_scorer *scorer, scorer_space *space, size_t index) {
    return (entry_view){scorer, space, index, space->kernel.verdicts[index], false};
}

static inline text entry_text(const entry_view *self) {
    return slice_entry(&self->space->entries, self->index);
}

static inline bool entry_has_tiles(const entry_view *self) {
    return self->result.outcome != OUTCOME_BAD_CHAR;
}

/* Valid until another entry is spelled. Check the space's `spelled` for lack of memory. */
static inline spelling *entry_spelling(entry_view *self) {
    if (!self->is_spelled)
        speller_spell(&self->scorer->speller, entry_text(self), &self->space->spelled);
    self->is_spelled = true;
    return &self->space->spelled;
}

static inline size_t entry_length(entry_view *self) {
    return self->result.length < UINT8_MAX ? self->result.length : entry_spelling(self)->tiles.size;
}

/* Appends the tiles in the set's order. */
void entry_append_sorted_tiles(entry_view *self, buffer *out);
