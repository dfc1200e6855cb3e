/* Scoring entries: a slice through the kernel, and what that defers one by one. */
#include "score/scorer.h"

#include <stdlib.h>

#include "base/number.h"

static const kernel *const kernels[ISA_COUNT] = ISA_VARIANTS(kernel);

void scorer_space_free(scorer_space *self) {
    slice_free(&self->entries);
    buffer_free(&self->kernel.codes);
    buffer_free(&self->kernel.stretches);
    spelling_free(&self->spelled);
}

verdict scorer_judge(const tilesift_scorer *self, text entry, spelling *spelled) {
    if (!speller_spell(&self->speller, entry, spelled))
        return (verdict){.outcome = OUTCOME_BAD_CHAR};
    size_t length = spelled->tiles.size;
    verdict result = {.length = (uint8_t)MIN(length, UINT8_MAX)};
    if (length < self->min_length || length > self->max_length) {
        result.outcome = length < self->min_length ? OUTCOME_TOO_SHORT : OUTCOME_TOO_LONG;
        return result;
    }
    uint8_t drawn[TILE_SET_MAX_TILES] = {0};
    unsigned score = 0;
    unsigned blanks = 0;
    for (const tile_id *id = spelling_tiles(spelled); id < spelling_tiles(spelled) + length; id++) {
        bool in_bag = drawn[*id]++ < self->set.tiles[*id].count;
        score += in_bag ? self->set.tiles[*id].points : self->set.blank_points;
        blanks += !in_bag;
    }
    result.outcome = (uint8_t)(blanks <= self->set.blanks ? OUTCOME_OK + blanks : OUTCOME_NO_TILES);
    result.score = (uint16_t)(blanks <= self->set.blanks ? score : 0);
    return result;
}

uint32_t scorer_count_below(const tilesift_scorer *self, const scorer_space *space, uint8_t limit) {
    return kernels[self->isa]->count_below(space->kernel.verdicts, space->entries.count, limit);
}

void scorer_make_keys(const tilesift_scorer *self, const scorer_space *space, unsigned floor,
                      verdict_keys *made) {
    kernels[self->isa]->make_keys(space->kernel.verdicts, space->entries.count, floor, made);
}

bool scorer_judge_slice(const tilesift_scorer *self, scorer_space *space, tilesift_error *error) {
    enum { NO_ENTRY = UINT8_MAX };
    slice *entries = &space->entries;
    verdict *verdicts = space->kernel.verdicts;
    if (!kernels[self->isa]->score(&self->tables, entries, &space->kernel))
        return error_memory(error);
    size_t kept = entries->count;
    for (size_t i = 0; i < space->kernel.deferred_count; i++) {
        size_t index = space->kernel.deferred[i];
        if (slice_refine(entries, index)) {
            verdicts[index] = scorer_judge(self, slice_entry(entries, index), &space->spelled);
        } else {
            verdicts[index].outcome = NO_ENTRY;
            kept = MIN(kept, index);
        }
    }
    for (size_t i = kept, count = entries->count; i < count; i++) {
        scorer_space_move(space, kept, i);
        kept += verdicts[i].outcome != NO_ENTRY;
    }
    entries->count = kept;
    return slice_check(entries, error) && spelling_check(&space->spelled, error);
}

/* Lays as many words as fit into a slice, each with a line end on both sides as in a block. */
static bool gather_words(slice *entries, buffer *bytes, const char *const *words, size_t count) {
    bytes->size = entries->count = 0;
    buffer_append_byte(bytes, '\n');
    for (; entries->count < MIN(count, SLICE_ENTRIES); entries->count++) {
        size_t size = text_without_line_end(text_of(words[entries->count])).size;
        entries->start[entries->count] = (uint32_t)bytes->size - 1;
        /* The kernel defers an empty entry, so a huge word needs no copy. */
        buffer_append(bytes, words[entries->count], size <= LIST_LINE_LIMIT ? size : 0);
        entries->end[entries->count] = (uint32_t)bytes->size - 1;
        buffer_append_byte(bytes, '\n');
    }
    if (bytes->failed)
        return false;
    memset(buffer_end(bytes), 0, BUFFER_PADDING);
    entries->bytes = text_from(buffer_text(bytes), 1);
    return true;
}

static bool score_words(const tilesift_scorer *self, const char *const *words, size_t count,
                        tilesift_verdict *verdicts, scorer_space *space) {
    slice *entries = &space->entries;
    for (size_t done = 0; done < count; done += entries->count) {
        if (!gather_words(entries, &entries->refined, words + done, count - done) ||
            !kernels[self->isa]->score(&self->tables, entries, &space->kernel))
            return false;
        for (size_t i = 0; i < space->kernel.deferred_count; i++) {
            size_t index = space->kernel.deferred[i];
            space->kernel.verdicts[index] = scorer_judge(
                self, text_trim(text_without_line_end(text_of(words[done + index]))), &space->spelled);
        }
        for (size_t i = 0; i < entries->count; i++) {
            verdict found = space->kernel.verdicts[i];
            verdicts[done + i] = (tilesift_verdict){outcome_status(found.outcome), found.score,
                                                    (int)verdict_blanks(found), found.length};
        }
    }
    return true;
}

tilesift_status tilesift_score_words(const tilesift_scorer *scorer, const char *const *words, size_t count,
                                     tilesift_verdict *verdicts, tilesift_error *error) {
    scorer_space *space = aligned_calloc(1, sizeof *space);
    if (space == NULL)
        return error_status(error_memory(error), error);
    bool scored = (score_words(scorer, words, count, verdicts, space) || error_memory(error)) &&
                  spelling_check(&space->spelled, error);
    scorer_space_free(space);
    free(space);
    return error_status(scored, error);
}
