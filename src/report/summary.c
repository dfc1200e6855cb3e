#include "report/summary.h"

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

tally *tally_new(unsigned highest_score) {
    return calloc(1, sizeof(tally) + ((size_t)highest_score + 1) * sizeof(uint64_t));
}

void tally_add(tally *self, const scorer_space *space, unsigned floor, best_words *best) {
    const verdict *verdicts = space->kernel.verdicts;
    size_t count = space->entries.count;
    /* Reading several before counting any keeps the loads from waiting on the stores. */
    enum { TOGETHER = 4 };
    size_t done = 0;
    for (; done + TOGETHER <= count; done += TOGETHER) {
        uint64_t *counters[2 * TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++) {
            counters[2 * i] = &self->by_score[verdicts[done + i].score];
            counters[2 * i + 1] =
                &self->by_shape[verdicts[done + i].length << 8 | verdicts[done + i].outcome];
        }
        for (size_t i = 0; i < COUNT_OF(counters); i++)
            ++*counters[i];
    }
    for (; done < count; done++) {
        self->by_score[verdicts[done].score]++;
        self->by_shape[verdicts[done].length << 8 | verdicts[done].outcome]++;
    }
    int16_t reached = 0;
    for (size_t i = 0; i < count; i++)
        reached |= verdicts[i].score >= floor;
    for (size_t i = 0; reached && i < count; i++)
        if (verdicts[i].score >= floor && verdict_is_ok(verdicts[i]))
            best_words_offer(best, slice_entry(&space->entries, i), verdicts[i].score);
}

void summary_add_tally(summary *self, const tally *counts) {
    for (size_t score = 0; score < self->score_count; score++)
        self->by_score[score] += counts->by_score[score];
    for (unsigned outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        for (size_t length = 0; length <= (outcome < OUTCOME_OK ? UINT8_MAX : LONGEST_WORD); length++) {
            uint64_t count = counts->by_shape[length << 8 | outcome];
            self->status[outcome_status(outcome)] += count;
            if (outcome < OUTCOME_OK) {
                self->by_score[0] -= count;
            } else {
                self->by_length[length] += count;
                self->by_blanks[outcome - OUTCOME_OK] += count;
            }
        }
    }
}
