#include "reader/sniff/line_census.h"

#include "io/text/unicode.h"
#include "reader/sniff/cells.h"

/* As in "jazz, 12", where the comma and not the space is the separator, but not as in 1,234. */
static bool holds_separator(text line) {
    for (size_t i = 0; i < line.size; i++) {
        bool in_number = line.data[i] == ',' && i > 0 && i + 1 < line.size &&
                         ascii_is_digit(line.data[i - 1]) && ascii_is_digit(line.data[i + 1]);
        if (text_contains(text_of(",;|"), line.data[i]) && !in_number)
            return true;
    }
    return false;
}

static void count_spaced_line(line_census *self, text line) {
    size_t numbers = 0;
    size_t words = 0;
    bool separated = holds_separator(line);
    text rest = line;
    text word = {"", 0};
    while (text_next_word(&rest, &word) && looks_like_number(word))
        numbers++;
    for (; word.size > 0 && !looks_like_number(word); words++)
        text_next_word(&rest, &word);
    bool first = numbers > 0 && words > 0 && !separated;
    bool after = numbers == 0 && word.size > 0 && !separated;
    self->only_numbers += words == 0 && !separated;
    self->number_first += first;
    self->leading_numbers += first ? numbers : 0;
    self->phrases += (first || after) && words > 1;
    self->number_after += after;
    self->ends_in_number += ascii_is_digit(line.data[line.size - 1]);

    rest = line;
    text_next_word(&rest, &word);
    self->capital_first += !unicode_has_lower_case(word);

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
