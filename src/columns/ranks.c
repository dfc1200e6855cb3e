/* A word's place among the lexicon's words of its length, the likeliest first. */
#include "columns/anagrams.h"

/* Gives each row's rank, or NUMBER_NONE if its entry is not in the lexicon. */
static bool find_ranks(const row_window *window, column_values *values, anagram_set *sets) {
    const word_list *words = &window->batch->lexicon->words;
    if (!find_anagram_sets(window, values, sets))
        return false;
    for (size_t i = 0; i < window->count; i++)
        anagram_set_prefetch(sets[i], words, tile_key_content(&values->keys[i]).size);
    for (size_t i = 0; i < window->count; i++) {
        size_t rank =
            anagram_set_find_rank(sets[i], words, tile_key_content(&window->batch->keys[window->rows[i]]));
        values->numbers[i] = rank > 0 ? rank : NUMBER_NONE;
    }
    return true;
}

static bool compute_rank(const row_window *window, column_values *values) {
    anagram_set sets[WINDOW_ROWS];
    return find_ranks(window, values, sets);
}

static bool compute_tie_end(const row_window *window, column_values *values, bool is_last) {
    if (!compute_rank(window, values))
        return false;
    for (size_t i = 0; i < window->count; i++) {
        if (values->numbers[i] == NUMBER_NONE)
            continue;
        range tied = anagram_index_find_tie(&window->batch->lexicon->anagrams,
                                            tile_key_content(&values->keys[i]).size, values->numbers[i]);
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
    anagram_set sets[WINDOW_ROWS];
    if (!find_ranks(window, values, sets))
        return false;
    for (size_t i = 0; i < window->count; i++)
        if (values->numbers[i] != NUMBER_NONE)
            values->numbers[i] = sets[i].rank;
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
