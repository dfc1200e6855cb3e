/* Sharing out --memory. The lexicon and the lists that options name take what they need first. */
#include <malloc.h>

#include "engine/columns/table.h"
#include "engine/run/run_state.h"

/* Whatever is left, each holder gets this, which the allowance beside --memory covers. */
enum { MIN_SHARE = 2 << 20 };

static size_t count_holders(const score_run *self) {
    return (size_t)score_run_finds_repeats(self) + (self->options.by != NULL) + score_run_is_sorted(self);
}

bool score_run_choose_memory(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    bool holds = count_holders(self) > 0 || *options->lexicons != NULL || *options->excludes != NULL ||
                 *options->joins != NULL;
    self->sorting = (sort_plan){.limit = options->top >= 0 ? (size_t)options->top : SIZE_MAX,
                                .memory = SIZE_MAX / 2,
                                .threads = self->threads,
                                .monitor = &self->monitor,
                                .isa = self->request->scorer->isa};
    if ((holds || options->memory != NULL) &&
        !sort_plan_choose_memory(&self->sorting, options->memory, error))
        return false;
    self->threads = self->sorting.threads;
    if (self->request->memory > 0)
        self->sorting.memory = self->request->memory;
    self->memory = self->sorting.memory;
    return number_check(options->top, -1, INT_MAX, "--top", error);
}

static size_t at_least_the_minimum(const score_run *self, size_t share) {
    return MAX(share, self->request->memory > 0 ? 1 : MIN_SHARE);
}

size_t score_run_memory_share(const score_run *self) {
    size_t holders = count_holders(self);
    /* An early pass has dealt with the repeats. */
    holders -= score_run_finds_repeats(self) && self->finding_count > 0;
    return at_least_the_minimum(self, self->memory / MAX(holders, 1));
}

size_t score_run_memory_for_lists(const score_run *self) {
    return at_least_the_minimum(self, count_holders(self) > 0 ? self->memory / 2 : self->memory / 4 * 3);
}

void score_run_use_memory(score_run *self, size_t used) {
#ifdef __GLIBC__
    /* What a step has freed on other threads would stay in their arenas. */
    if (self->options.memory != NULL)
        malloc_trim(0);
#endif
    self->memory = at_least_the_minimum(self, self->memory - MIN(used, self->memory));
}

void score_run_allow_for_long_rows(score_run *self) {
    enum { LONG_ROW = 4 << 10, BYTES_AT_ONCE = 1 << 20 };
    size_t longest = 0;
    for (size_t i = 0; score_run_has_report(self) && i < self->columns.shown_count; i++)
        if (self->columns.shown[i].column == &anagrams_column)
            for (size_t length = 1; length <= MAX_WORD_LENGTH; length++)
                longest = MAX(longest, self->lexicon.anagrams.largest_sets[length] * (length + 1));
    for (size_t join = 0; score_run_has_report(self) && join < self->joins.count; join++)
        longest += self->joins.lists[join].longest_record;
    /* JSON repeats the headings. A table that has many also has long lines, and so few rows in a block. */
    size_t headings = 0;
    for (size_t place = 0; score_run_has_report(self) && place < self->writer.form.layout.count; place++)
        headings += self->writer.form.gaps[place].size;
    longest += headings > (size_t)4 * LONG_ROW ? headings : 0;
    self->rows_at_once = longest > LONG_ROW ? BYTES_AT_ONCE / longest + 1 : 0;
}
