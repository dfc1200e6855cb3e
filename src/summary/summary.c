#include "summary/summary.h"

#include <stdlib.h>

#include "base/number.h"

void best_words_offer(best_words *self, text word, unsigned score) {
    if (score < best_words_entry_score(self))
        return;
    self->count += self->count < BEST_WORD_COUNT;
    size_t place = self->count - 1;
    buffer reused = self->items[place].word;
    for (; place > 0 && self->items[place - 1].score < score; place--)
        self->items[place] = self->items[place - 1];
    reused.size = 0;
    buffer_append_text(&reused, word);
    self->failed |= reused.failed;
    self->items[place].score = score;
    self->items[place].word = reused;
}

void best_words_merge(best_words *self, const best_words *later) {
    self->failed |= later->failed;
    for (size_t i = 0; i < later->count; i++)
        best_words_offer(self, buffer_text(&later->items[i].word), later->items[i].score);
}

void best_words_free(best_words *self) {
    for (size_t i = 0; i < BEST_WORD_COUNT; i++)
        buffer_free(&self->items[i].word);
}

bool summary_init(summary *self, unsigned highest_score, tilesift_error *error) {
    *self = (summary){.score_count = (size_t)highest_score + 1};
    self->by_score = calloc(self->score_count, sizeof *self->by_score);
    return self->by_score != NULL || error_memory(error);
}

void summary_free(summary *self) {
    free(self->by_score);
    best_words_free(&self->best);
}

uint64_t summary_entries(const summary *self) {
    uint64_t entries = 0;
    for (size_t status = 0; status < WORD_STATUS_COUNT; status++)
        entries += self->status[status];
    return entries;
}

uint64_t summary_score_sum(const summary *self) {
    uint64_t sum = 0;
    for (size_t score = 0; score < self->score_count; score++)
        sum += score * self->by_score[score];
    return sum;
}

static void summary_count(summary *self, verdict result, uint64_t count) {
    self->status[outcome_status(result.outcome)] += count;
    if (verdict_is_ok(result)) {
        self->by_score[result.score] += count;
        self->by_length[result.length] += count;
        self->by_blanks[verdict_blanks(result)] += count;
    }
}

tally *tally_new(unsigned highest_score) {
    tilesift_error ignored;
    tally *self = calloc(1, sizeof *self);
    if (self != NULL && summary_init(&self->others, highest_score, &ignored))
        return self;
    free(self);
    return NULL;
}

void tally_free(tally *self) {
    if (self != NULL)
        summary_free(&self->others);
    free(self);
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

void tally_add(tally *self, const tilesift_scorer *scorer, const entry_batch *batch, unsigned floor,
               best_words *best) {
    const uint16_t *rows = batch->selected.rows;
    size_t count = batch->selected.count;
    verdict spare[BATCH_ENTRIES];
    const verdict *verdicts = entry_batch_selected_verdicts(batch, spare);
    verdict_bins made;
    scorer_kernel(scorer)->find_bins(verdicts, count, floor, &made);
    if (made.all_fit)
        count_usual(self, made.bins, count);
    for (size_t i = 0; !made.all_fit && i < count; i++)
        summary_count(&self->others, verdicts[i], 1);
    for (size_t i = 0; made.reaches_floor && i < count; i++)
        if (verdicts[i].score >= floor && verdict_is_ok(verdicts[i]))
            best_words_offer(best, entry_batch_word(batch, rows[i]), verdicts[i].score);
}

static void add_counts(uint64_t *sums, const uint64_t *counts, size_t size) {
    for (size_t i = 0; i < size; i++)
        sums[i] += counts[i];
}

void summary_add_tally(summary *self, const tally *counts) {
    add_counts(self->status, counts->others.status, COUNT_OF(self->status));
    add_counts(self->by_score, counts->others.by_score, self->score_count);
    add_counts(self->by_length, counts->others.by_length, COUNT_OF(self->by_length));
    add_counts(self->by_blanks, counts->others.by_blanks, COUNT_OF(self->by_blanks));
    for (unsigned bin = 0; bin < COUNT_OF(counts->usual); bin++)
        if (counts->usual[bin] > 0)
            summary_count(self, verdict_of_bin(bin), counts->usual[bin]);
}
