#include "reader/sniff/word_field.h"

#include "core/base/text_set.h"
#include "reader/sniff/cells.h"
#include "reader/sniff/spaced_fields.h"

enum { SURVEYED_FIELDS = 32 };

static bool holds_digit_or_symbol(text entry) {
    for (const char *at = entry.data; at < text_end(entry); at++)
        if (*at > ' ' && *at < '\x7F' && !ascii_is_letter(*at) && *at != '\'' && *at != '-' && *at != '.')
            return true;
    return false;
}

/* Returns the number of rows, or 0 if the guess stands. */
static size_t count_rows_if_marked(const layout_guess *guess) {
    size_t rows = 0;
    size_t wide = 0;
    size_t marked = 0;
    text rest = guess->body;
    for (text line; next_content_line(&rest, &line); rows++) {
        wide += count_words(line) >= 3;
        marked += holds_digit_or_symbol(
            guess->layout.kind == LAYOUT_SPACES ? spaced_entry(&guess->layout, line) : line);
    }
    return wide * 2 > rows && marked * 2 >= rows ? rows : 0;
}

typedef struct {
    size_t spellable[SURVEYED_FIELDS];
    size_t distinct[SURVEYED_FIELDS];
    size_t distinct_with_marks[SURVEYED_FIELDS]; /* such as `jazz:` and `ZA#` */
} field_census;

static text without_trailing_marks(text word) {
    while (word.size > 0 && !ascii_is_digit(word.data[word.size - 1]) &&
           holds_digit_or_symbol(text_from(word, word.size - 1)))
        word.size--;
    return word;
}

static bool take_census(const layout_guess *guess, field_census *census, tilesift_error *error) {
    text_set seen = {0}; /* each spelling, with its field after it */
    spelling spelled = {0};
    buffer decoded = {0};
    text rest = guess->body;
    for (text line; next_content_line(&rest, &line);) {
        text word;
        for (size_t field = 0; field < SURVEYED_FIELDS && text_next_word(&line, &word); field++) {
            word = encoding_trim_and_decode(word, guess->settings->fallback, &decoded);
            text bare = without_trailing_marks(word);
            bool has_marks = bare.size < word.size;
            if (!speller_spell(guess->settings->speller, bare, &spelled) || spelled.tiles.size == 0)
                continue;
            bool is_new = false;
            buffer_append_byte(&spelled.tiles, (char)(2 * field + has_marks));
            text_set_add(&seen, buffer_text(&spelled.tiles), &is_new);
            census->spellable[field] += !has_marks;
            (has_marks ? census->distinct_with_marks : census->distinct)[field] += is_new;
        }
    }
    bool taken = spelling_check(&spelled, error) && buffer_check(&decoded, error) &&
                 buffer_check(&seen.members, error);
    text_set_free(&seen);
    spelling_free(&spelled);
    buffer_free(&decoded);
    return taken;
}

bool word_field_choose(layout_guess *guess, tilesift_error *error) {
    size_t rows = guess->settings->speller == NULL ? 0 : count_rows_if_marked(guess);
    field_census census = {0};
    if (rows == 0 || !take_census(guess, &census, error))
        return rows == 0;
    size_t best = 0;
    for (size_t field = 1; field < SURVEYED_FIELDS; field++)
        best = census.distinct[field] > census.distinct[best] ? field : best;
    /* Words with marks, and then their definitions, must not be read as a word of each definition. */
    for (size_t field = 0; field < best; field++)
        if (census.distinct[field] + census.distinct_with_marks[field] >= census.distinct[best])
            return true;
    if (census.spellable[best] * 4 >= rows * 3) {
        guess->layout.kind = LAYOUT_SPACES;
        guess->layout.field = best;
        guess->layout.phrases = false;
    }
    return true;
}
