#include "engine/summary/tally.h"

#include <stdlib.h>

#include "engine/summary/letter_counter.h"
#include "engine/summary/weights.h"

struct tally {
    uint64_t usual[1 << BIN_BITS]; /* verdicts by bin, so that an entry costs one increment */
    summary others;
    uint64_t uses[TILE_SET_MAX_TILES + 1]; /* by a tile as a key has it */
    uint64_t bad_ascii[TABLE_SIZE];
    const tilesift_scorer *scorer;
    spelling spelled;
};

tally *tally_new(const tilesift_scorer *scorer) {
    tilesift_error ignored;
    tally *self = calloc(1, sizeof *self);
    if (self == NULL || !summary_init(&self->others, scorer->highest_score, &ignored)) {
        tally_free(self);
        return NULL;
    }
    self->scorer = scorer;
    return self;
}

void tally_free(tally *self) {
    if (self != NULL) {
        summary_free(&self->others);
        spelling_free(&self->spelled);
    }
    free(self);
}

static void summary_count(summary *self, verdict result, uint64_t count) {
    self->status[outcome_status(result.outcome)] += count;
    if (verdict_is_ok(result)) {
        self->by_score[result.score] += count;
        self->by_length[result.length] += count;
        self->by_blanks[verdict_blanks(result)] += count;
    }
}

static void count_usual(tally *self, const uint32_t *bins, size_t count) {
    /* Reading several before counting any keeps the loads from waiting on the stores. */
    enum { TOGETHER = 8 };
    size_t done = 0;
    for (; done + TOGETHER <= count; done += TOGETHER) {
        uint64_t pairs[TOGETHER / 2];
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            memcpy(&pairs[i], bins + done + 2 * i, sizeof pairs[i]);
        for (size_t i = 0; i < TOGETHER; i++)
            self->usual[(uint32_t)(pairs[i / 2] >> 32 * (i % 2))]++;
    }
    for (; done < count; done++)
        self->usual[bins[done]]++;
}

void tally_add_verdicts(tally *self, const entry_batch *batch, const uint64_t *weights, unsigned floor,
                        best_words *best) {
    const uint16_t *rows = batch->selected.rows;
    size_t count = batch->selected.count;
    verdict spare[BATCH_ENTRIES];
    const verdict *verdicts = entry_batch_selected_verdicts(batch, spare);
    verdict_bins made;
    scorer_kernel(self->scorer)->find_bins(verdicts, count, floor, &made);
    if (!made.all_fit)
        for (size_t i = 0; i < count; i++)
            summary_count(&self->others, verdicts[i], weight_at(weights, i));
    else if (weights != NULL)
        for (size_t i = 0; i < count; i++)
            self->usual[made.bins[i]] += weights[i];
    else
        count_usual(self, made.bins, count);
    for (size_t i = 0; made.reaches_floor && i < count; i++)
        if (verdicts[i].score >= floor && verdict_is_ok(verdicts[i]))
            best_words_offer(best, entry_batch_word(batch, rows[i]), verdicts[i].score);
}

bool tally_add_bad_characters(tally *self, const entry_batch *batch, const uint64_t *weights,
                              tilesift_error *error) {
    const tilesift_scorer *scorer = self->scorer;
    character_counts *counts = &self->others.bad_characters;
    uint32_t places[BATCH_CAPACITY];
    size_t others = ISA_CHOOSE(letter_counter, scorer->isa)
                        ->count_bad_ascii(&scorer->tables, batch, weights, self->bad_ascii, places);
    for (size_t i = 0; i < others; i++) {
        text entry = entry_batch_word(batch, batch->selected.rows[places[i]]);
        character_counts_add(counts, speller_find_bad_character(&scorer->speller, entry, &self->spelled),
                             weight_at(weights, places[i]));
    }
    return spelling_check(&self->spelled, error) && (!counts->failed || error_memory(error));
}

void tally_add_tiles(tally *self, const entry_batch *batch, const uint64_t *weights) {
    ISA_CHOOSE(letter_counter, self->scorer->isa)
        ->count_tiles(batch, weights, self->scorer->set.size, self->uses);
}

static void add_counts(uint64_t *sums, const uint64_t *counts, size_t size) {
    for (size_t i = 0; i < size; i++)
        sums[i] += counts[i];
}

bool summary_add_tally(summary *self, const tally *counts, tilesift_error *error) {
    add_counts(self->status, counts->others.status, COUNT_OF(self->status));
    add_counts(self->by_score, counts->others.by_score, self->score_count);
    add_counts(self->by_length, counts->others.by_length, COUNT_OF(self->by_length));
    add_counts(self->by_blanks, counts->others.by_blanks, COUNT_OF(self->by_blanks));
    for (unsigned bin = 0; bin < COUNT_OF(counts->usual); bin++)
        if (counts->usual[bin] > 0)
            summary_count(self, verdict_of_bin(bin), counts->usual[bin]);
    for (size_t id = 0; id < self->tile_count; id++)
        self->tiles[id].uses += counts->uses[id + 1];
    for (int32_t character = 0; character < TABLE_SIZE; character++)
        character_counts_add(&self->bad_characters, character, counts->bad_ascii[character]);
    for (character_count at = {0}; character_counts_next(&counts->others.bad_characters, &at);)
        character_counts_add(&self->bad_characters, at.character, at.count);
    return !self->bad_characters.failed || error_memory(error);
}
