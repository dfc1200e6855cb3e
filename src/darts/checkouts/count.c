/* Counts are polynomials in the score. Throwing a dart shifts one by the dart's value, so each step of the
 * dynamic programme is one long addition of a whole row of numbers. */
#include "darts/checkouts/count.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/codecs/sink.h"

typedef struct {
    const tilesift_darts *rules;
    const monitor *watcher;
    size_t width;  /* limbs in a number */
    size_t scores; /* numbers in a row */
    limb *storage;
    limb *setups; /* all but the last dart, of every allowed length */
    limb *checkouts;
    limb *rows; /* by the number of darts */
} counter;

static limb *row(const counter *self, size_t darts) {
    return self->rows + darts * self->scores * self->width;
}

/* Adds to `to` the ways of `from`, which took `darts` darts, each followed by one worth `value`. */
static void add_thrown(const counter *self, limb *to, const limb *from, size_t darts, size_t value) {
    size_t reached = darts * self->rules->highest_value + 1;
    if (value < self->scores)
        big_add(to + value * self->width, from, MIN(reached, self->scores - value) * self->width);
}

static bool setup_is_allowed(const counter *self, size_t darts) {
    return darts + 1 >= darts_min_count(self->rules);
}

static bool count_sequences(const counter *self, tilesift_error *error) {
    const tilesift_darts *rules = self->rules;
    for (size_t darts = 1; darts < rules->max_darts; darts++) {
        limb *next = row(self, darts % 2);
        memset(next, 0, self->scores * self->width * sizeof *next);
        for (size_t i = 0; i < (darts == 1 ? rules->openers : rules->board.size); i++)
            add_thrown(self, next, row(self, (darts - 1) % 2), darts - 1, darts_value(rules, i));
        if (setup_is_allowed(self, darts))
            add_thrown(self, self->setups, next, darts, 0);
        if (!monitor_step(self->watcher, darts + 1, rules->max_darts, error))
            return false;
    }
    return true;
}

/* Lets the multisets hold any number of the segments from `first` to `end`, and sums them into `sum`. */
static bool extend_multisets(const counter *self, size_t first, size_t end, limb *sum,
                             tilesift_error *error) {
    for (size_t i = first; i < end; i++) {
        if (!monitor_step(self->watcher, i + 1 - first, end - first, error))
            return false;
        for (size_t darts = 1; darts < self->rules->max_darts; darts++)
            add_thrown(self, row(self, darts), row(self, darts - 1), darts - 1, darts_value(self->rules, i));
    }
    for (size_t darts = 1; darts < self->rules->max_darts; darts++)
        if (setup_is_allowed(self, darts))
            add_thrown(self, sum, row(self, darts), darts, 0);
    return true;
}

/* The multisets with an opener are all of them, less those of the other segments alone. */
static bool count_multisets(const counter *self, tilesift_error *error) {
    size_t limbs = self->scores * self->width;
    limb *without_opener = self->checkouts;
    if (!extend_multisets(self, self->rules->openers, self->rules->board.size, without_opener, error) ||
        !extend_multisets(self, 0, self->rules->openers, self->setups, error))
        return false;
    big_subtract(self->setups, without_opener, limbs);
    memset(without_opener, 0, limbs * sizeof(limb));
    return true;
}

/* Fills self->checkouts. The caller frees self->storage. */
static bool count(counter *self, const tilesift_darts *rules, const monitor *watcher, tilesift_error *error) {
    /* A multiset of n darts from s segments is a choice of n places among n + s. */
    size_t sequence_width = big_width(rules->board.size, rules->max_darts + 1);
    size_t multiset_width = big_width(2, (rules->board.size + rules->max_darts + 1) / 2 + 6);
    *self = (counter){.rules = rules, .watcher = watcher, .scores = (size_t)rules->scores.high + 1};
    self->width = rules->ordered ? sequence_width : MIN(sequence_width, multiset_width);
    size_t limbs = self->scores * self->width;
    self->storage = calloc(((rules->ordered ? 2 : rules->max_darts) + 2) * limbs, sizeof(limb));
    if (self->storage == NULL)
        return error_memory(error);
    self->setups = self->storage;
    self->checkouts = self->setups + limbs;
    self->rows = self->checkouts + limbs;
    self->rows[0] = 1;
    if (!(rules->ordered ? count_sequences(self, error) : count_multisets(self, error))) {
        free(self->storage);
        return false;
    }
    static const limb one[BIG_MAX_LIMBS] = {1};
    for (size_t last = 0; last < rules->board.size; last++) {
        if (!darts_closes(rules, last))
            continue;
        add_thrown(self, self->checkouts, self->setups, rules->max_darts, darts_value(rules, last));
        if (last < rules->openers && setup_is_allowed(self, 0))
            add_thrown(self, self->checkouts, one, 0, darts_value(rules, last));
    }
    return true;
}

bool darts_count_all(const tilesift_darts *rules, limb *total, const monitor *watcher,
                     tilesift_error *error) {
    counter counts;
    if (!count(&counts, rules, watcher, error))
        return false;
    memset(total, 0, BIG_MAX_LIMBS * sizeof *total);
    for (size_t score = (size_t)rules->scores.low; score < counts.scores; score++)
        big_add(total, counts.checkouts + score * counts.width, counts.width);
    free(counts.storage);
    return true;
}

tilesift_status tilesift_darts_count_with_run(const tilesift_darts *darts,
                                              char digits[TILESIFT_DARTS_TEXT_SIZE],
                                              const tilesift_run_options *run, tilesift_error *error) {
    monitor watcher;
    if (!monitor_init(&watcher, run, error))
        return error->status;
    limb total[BIG_MAX_LIMBS];
    buffer printed = {0};
    if (!darts_count_all(darts, total, &watcher, error))
        return error->status;
    big_append(&printed, total, BIG_MAX_LIMBS);
    (void)snprintf(digits, TILESIFT_DARTS_TEXT_SIZE, "%s", buffer_string(&printed));
    bool done = buffer_check(&printed, error);
    buffer_free(&printed);
    return error_status(done, error);
}

tilesift_status tilesift_darts_count(const tilesift_darts *darts, char digits[TILESIFT_DARTS_TEXT_SIZE],
                                     tilesift_error *error) {
    return tilesift_darts_count_with_run(darts, digits, NULL, error);
}

tilesift_status tilesift_darts_count_by_score_with_run(const tilesift_darts *darts, const char *output,
                                                       const tilesift_run_options *run,
                                                       tilesift_error *error) {
    monitor watcher;
    if (!monitor_init(&watcher, run, error))
        return error->status;
    counter counts;
    if (!count(&counts, darts, &watcher, error))
        return error->status;
    buffer table = {0};
    buffer_append_string(&table, "score,count\n");
    for (size_t score = (size_t)darts->scores.low; score < counts.scores; score++) {
        const limb *ways = counts.checkouts + score * counts.width;
        if (big_used(ways, counts.width) == 0)
            continue;
        buffer_printf(&table, "%zu,", score);
        big_append(&table, ways, counts.width);
        buffer_append_byte(&table, '\n');
    }
    free(counts.storage);
    return error_status(sink_save_and_free(output, &table, error), error);
}

tilesift_status tilesift_darts_count_by_score(const tilesift_darts *darts, const char *output,
                                              tilesift_error *error) {
    return tilesift_darts_count_by_score_with_run(darts, output, NULL, error);
}
