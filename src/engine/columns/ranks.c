/* A word's place among the lexicon's words of its length, the likeliest first. */
#include "engine/columns/table.h"
#include "engine/lexicon/lookups.h"

static bool compute_rank(const row_window *window, column_values *values) {
    if (!lexicon_look_up_ranks(window->batch))
        return false;
    for (size_t i = 0; i < window->count; i++) {
        uint32_t rank = window->batch->lexicon->ranks[window->rows[i]];
        values->numbers[i] = rank > 0 ? rank : NUMBER_NONE;
    }
    return true;
}

static bool compute_tie_end(const row_window *window, column_values *values, bool is_last) {
    if (!compute_rank(window, values))
        return false;
    for (size_t i = 0; i < window->count; i++) {
        if (values->numbers[i] == NUMBER_NONE)
            continue;
        const lexicon_lookups *found = window->batch->lexicon;
        size_t row = window->rows[i];
        range tied = anagram_set_tied_ranks(found->sets[row], &found->index->anagrams,
                                            window->batch->verdicts[row].length);
        values->numbers[i] = is_last ? tied.high : tied.low;
    }
    return true;
}

static bool compute_rank_min(const row_window *window, column_values *values) {
    return compute_tie_end(window, values, false);
}

static bool compute_rank_max(const row_window *window, column_values *values) {
    return compute_tie_end(window, values, true);
}

static bool compute_alphagram_rank(const row_window *window, column_values *values) {
    if (!compute_rank(window, values))
        return false;
    for (size_t i = 0; i < window->count; i++)
        if (values->numbers[i] != NUMBER_NONE)
            values->numbers[i] = window->batch->lexicon->sets[window->rows[i]].rank;
    return true;
}

#define RANK_COLUMN(id)                                                                                      \
    const column id##_column = {.name = #id,                                                                 \
                                .type = COLUMN_NUMBER,                                                       \
                                .needs = NEEDS_KEYS | NEEDS_ANAGRAMS,                                        \
                                .compute = compute_##id,                                                     \
                                .sorts_lowest_first = true};

RANK_COLUMN(rank)
RANK_COLUMN(rank_min)
RANK_COLUMN(rank_max)
RANK_COLUMN(alphagram_rank)
