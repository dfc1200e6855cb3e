#include "lists/line_census.h"

#include "lists/cells.h"
#include "tiles/unicode.h"

/* As in "jazz, 12", where the comma and not the space is the separator. */
static bool holds_separator(text word) {
    return text_contains(word, ',') || text_contains(word, ';') || text_contains(word, '|');
}

static void count_spaced_line(line_census *self, text line) {
    size_t numbers = 0;
    size_t words = 0;
    bool separated = false;
    text rest = line;
    text word = {"", 0};
    for (; text_next_word(&rest, &word) && looks_like_number(word); numbers++)
        separated |= !ascii_is_digit(word.data[word.size - 1]) && holds_separator(word);
    for (; word.size > 0 && !looks_like_number(word); text_next_word(&rest, &word), words++)
        separated |= holds_separator(word);
    bool first = numbers > 0 && words > 0 && !separated;
    bool after = numbers == 0 && word.size > 0 && !separated;
    self->number_first += first;
    self->leading_numbers += first ? numbers : 0;
    self->long_runs += (first || after) && words >= 3;
    self->number_after += after;

    rest = line;
    text_next_word(&rest, &word);

    self->with_definition += count_words(rest) >= 2 && unicode_has_lower_case(rest);
}

line_census line_census_of(text lines) {
    line_census self = {0};
    for (text line; next_content_line(&lines, &line); self.count++) {
        self.quoted += line.size >= 2 && line.data[0] == '"' && line.data[line.size - 1] == '"';
        self.slashed += text_contains(line, '/');
        if (text_contains(line, ' ') || text_contains(line, '\t')) {
            self.spaced++;
            count_spaced_line(&self, line);
        }
    }
    return self;
}
