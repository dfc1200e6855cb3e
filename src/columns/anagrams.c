/* The lexicon's words that have the same tiles as an entry. */
#include "columns/anagrams.h"

bool find_anagram_sets(const row_window *window, column_values *values, anagram_set *sets) {
    text alphagrams[WINDOW_ROWS];
    const uint8_t *found[WINDOW_ROWS];
    if (!alphagram_column.compute(window, values))
        return false;
    for (size_t i = 0; i < window->count; i++)
        alphagrams[i] = tile_key_content(&values->keys[i]);
    spelling_map_find(&window->batch->lexicon->anagrams.sets, alphagrams, window->count, found);
    for (size_t i = 0; i < window->count; i++)
        memcpy(&sets[i], found[i], sizeof *sets);
    return true;
}

static bool compute_count(const row_window *window, column_values *values) {
    anagram_set sets[WINDOW_ROWS];
    if (!find_anagram_sets(window, values, sets))
        return false;
    for (size_t i = 0; i < window->count; i++)
        values->numbers[i] = values->keys[i].bytes[KEY_TAG] != TAG_NONE ? sets[i].count : NUMBER_NONE;
    return true;
}

static bool print_set(const row_window *window, anagram_set set, size_t i, column_values *values) {
    const tile_names *names = &window->scorer->names;
    size_t length = tile_key_content(&values->keys[i]).size;
    char *start = arena_take(&values->storage, set.count * (length * names->longest + 1) + TILE_NAMES_SLACK);
    if (start == NULL)
        return false;
    char *to = start;
    values->is_plain[i] = true;
    for (size_t place = set.first; place < set.first + set.count; place++) {
        text word = word_list_word(&window->batch->lexicon->words, length, place);
        to = tile_names_print(names, word, 0, to, &values->is_plain[i]);
        *to++ = ' ';
    }
    cell_set(values->text, i, text_between(start, to - (set.count > 0)));
    return true;
}

static bool compute_words(const row_window *window, column_values *values) {
    anagram_set sets[WINDOW_ROWS];
    if (!find_anagram_sets(window, values, sets))
        return false;
    for (size_t i = 0; i < window->count; i++)
        anagram_set_prefetch(sets[i], &window->batch->lexicon->words,
                             tile_key_content(&values->keys[i]).size);
    for (size_t i = 0; i < window->count; i++)
        if (!print_set(window, sets[i], i, values))
            return false;
    return true;
}

static bool compute_first_word(const row_window *window, column_values *values) {
    anagram_set sets[WINDOW_ROWS];
    if (!find_anagram_sets(window, values, sets))
        return false;
    for (size_t i = 0; i < window->count; i++) {
        size_t length = tile_key_content(&values->keys[i]).size;
        values->keys[i] =
            sets[i].count == 0
                ? (tile_key){0}
                : tile_key_of(word_list_word(&window->batch->lexicon->words, length, sets[i].first));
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
