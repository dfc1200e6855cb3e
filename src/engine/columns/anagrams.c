/* The lexicon's words that have the same tiles as an entry. */
#include "engine/columns/table.h"
#include "engine/lexicon/lookups.h"

static bool compute_count(const row_window *window, column_values *values) {
    const entry_batch *batch = window->batch;
    if (!lexicon_look_up_sets(batch))
        return false;
    for (size_t i = 0; i < window->count; i++) {
        size_t row = window->rows[i];
        values->numbers[i] =
            batch->verdicts[row].outcome != OUTCOME_BAD_CHAR ? batch->lexicon->sets[row].count : NUMBER_NONE;
    }
    return true;
}

static bool print_set(const row_window *window, size_t i, column_values *values) {
    const tile_names *names = &window->scorer->names;
    const lexicon_lookups *found = window->batch->lexicon;
    anagram_set set = found->sets[window->rows[i]];
    size_t length = window->batch->verdicts[window->rows[i]].length;
    char *start = arena_take(&values->storage, set.count * (length * names->longest + 1) + TILE_NAMES_SLACK);
    if (start == NULL)
        return false;
    char *to = start;
    values->is_plain[i] = true;
    for (size_t place = set.first; place < set.first + set.count; place++) {
        to = tile_names_print(names, word_list_word(&found->index->words, length, place), 0, to,
                              &values->is_plain[i]);
        *to++ = ' ';
    }
    cell_set(values->text, i, text_between(start, to - (set.count > 0)));
    return true;
}

static bool compute_words(const row_window *window, column_values *values) {
    const entry_batch *batch = window->batch;
    if (!lexicon_look_up_sets(batch))
        return false;
    for (const uint16_t *row = window->rows; row < window->rows + window->count; row++)
        anagram_set_prefetch(batch->lexicon->sets[*row], &batch->lexicon->index->words,
                             batch->verdicts[*row].length);
    for (size_t i = 0; i < window->count; i++)
        if (!print_set(window, i, values))
            return false;
    return true;
}

static bool compute_first_word(const row_window *window, column_values *values) {
    const entry_batch *batch = window->batch;
    if (!lexicon_look_up_sets(batch))
        return false;
    for (size_t i = 0; i < window->count; i++) {
        anagram_set set = batch->lexicon->sets[window->rows[i]];
        size_t length = batch->verdicts[window->rows[i]].length;
        values->keys[i] = set.count > 0
                              ? tile_key_of(word_list_word(&batch->lexicon->index->words, length, set.first))
                              : (tile_key){0};
    }
    return true;
}

enum { NEEDS = NEEDS_KEYS | NEEDS_ANAGRAMS };

/* No two sets share a word, so this puts them in the set's order of tiles. */
static const column first_anagram_column = {
    .name = "anagrams", .type = COLUMN_TILES, .needs = NEEDS, .compute = compute_first_word};

const column anagram_count_column = {
    .name = "anagram_count", .type = COLUMN_NUMBER, .needs = NEEDS, .compute = compute_count};
const column anagrams_column = {.name = "anagrams",
                                .type = COLUMN_TEXT,
                                .needs = NEEDS,
                                .compute = compute_words,
                                .sorts_as = &first_anagram_column};
