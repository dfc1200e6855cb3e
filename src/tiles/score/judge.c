/* The general path, which scores one at a time whatever the kernel defers. */
#include "tiles/score/scorer.h"

#include <stdlib.h>

#include "core/base/number.h"

void scorer_space_free(scorer_space *self) {
    buffer_free(&self->kernel.codes);
    buffer_free(&self->kernel.squeezed);
    buffer_free(&self->copied_words);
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
    const tile_id *tiles = spelling_tiles(spelled);
    uint64_t blank_places = tile_set_draw(&self->set, tiles, length);
    unsigned score = 0;
    unsigned blanks = 0;
    for (size_t i = 0; i < length; i++, blank_places >>= 1) {
        score += blank_places & 1 ? self->set.blank_points : self->set.tiles[tiles[i]].points;
        blanks += blank_places & 1;
    }
    result.outcome = (uint8_t)(blanks <= self->set.blanks ? OUTCOME_OK + blanks : OUTCOME_NO_TILES);
    result.score = (uint16_t)(blanks <= self->set.blanks ? score : 0);
    return result;
}

bool scorer_judge_row(const tilesift_scorer *self, text entry, entry_batch *batch, size_t row, bool with_key,
                      spelling *spelled) {
    verdict result = batch->verdicts[row] = scorer_judge(self, entry, spelled);
    batch->lowest_codes[row] = result.outcome == OUTCOME_BAD_CHAR ? CODE_DEFER : CODE_FIRST_TILE;
    batch->keys[row] = (tile_key){0};
    if (result.outcome == OUTCOME_BAD_CHAR || !(with_key || result.length == UINT8_MAX))
        return true;
    uint8_t *tiles = tile_key_prepare(&batch->keys[row], spelled->tiles.size, &batch->long_keys);
    for (size_t i = 0; tiles != NULL && i < spelled->tiles.size; i++)
        tiles[i] = (uint8_t)(spelling_tiles(spelled)[i] + 1);
    return tiles != NULL;
}
