/* Whether lines are phrases with numbers, or words with definitions. */
#include "core/base/number.h"
#include "io/text/unicode.h"
#include "reader/lines/spaced.h"
#include "reader/model/cells.h"

enum { MAX_TITLE_LINES = 4, MAX_TAGS = 40 };

static bool names_fields(text line) {
    for (text word; text_next_word(&line, &word);)
        if (heading_rank(word) > 0 || heading_is_for_notes(word))
            return true;
    return false;
}

/* Passes the titles, which lack the numbers that the other lines have, up to any header. Returns whether the
 * next line is one; a header has a word for each field. */
static bool pass_text_above_numbers(list_sample *sample, number_census numbers) {
    text rest = sample->body;
    text line;
    for (size_t i = 0; sample_has_open_top(sample) && i < MAX_TITLE_LINES && next_content_line(&rest, &line);
         i++) {
        numbered_line parts = numbered_line_of(line, numbers.leading, numbers.trailing);
        size_t words = count_words(line);
        text below = rest;
        text next = line;
        next_content_line(&below, &next);
        /* Word vectors start with their count and size. */
        bool is_sizes = words == 2 && cell_is_number(line) && count_words(next) > MAX_TAGS;
        if (!is_sizes &&
            (words < 2 || (parts.leading + parts.trailing > 0 && !(words > 3 && lines_are_set_apart(rest)))))
            return false;
        if (words == count_words(next) && numbered_line_of(next, SIZE_MAX, SIZE_MAX).phrase.size < next.size)
            return true;
        if (!is_sizes && words == 2 && !names_fields(line) && !lines_are_set_apart(rest))
            return false;
        sample_pass(sample, rest.data);
    }
    return false;
}

/* As in `otter noun 9`, or where the words have numbers or marks among them. */
static bool may_have_more_fields(text lines, number_census numbers) {
    distinct_counter tags = {0};
    size_t phrases = 0;
    size_t mixed = 0;
    for (text line; next_content_line(&lines, &line);) {
        text phrase = numbered_line_of(line, numbers.leading, numbers.trailing).phrase;
        if (count_words(phrase) > 1) {
            distinct_add(&tags, last_word(phrase));
            phrases++;
            mixed += cell_has_digit(phrase) || cell_is_part_of_speech(last_word(phrase)) ||
                     text_contains(phrase, ':') || count_words(phrase) > 5 ||
                     defined_word(phrase).size < phrase.size ||
                     memmem(phrase.data, phrase.size, " - ", 3) != NULL;
        }
    }
    return phrases * 2 > numbers.count &&
           ((tags.count <= MAX_TAGS && tags.count * 2 <= phrases) || mixed * 2 > phrases);
}

static void offer_words_of_line(const list_sample *sample, text line, reading_choice *choice) {
    reading spaced = sample_reading(sample, FORMAT_SPACES);
    size_t field = 0;
    for (text word; choice->count < MAX_OFFERS - 2 && text_next_word(&line, &word); field++) {
        reading_set_column(&spaced, field);
        if (cell_is_word(word))
            choice_add(choice, &spaced);
        if (choice->count == 1)
            choice_add_format(choice, sample, FORMAT_PHRASES);
    }
}

bool phrases_propose(const list_sample *whole, reading_choice *choice) {
    list_sample sample = *whole;
    number_census numbers = number_census_of(sample.body);
    bool is_asked = sample_given(whole)->format == FORMAT_PHRASES;
    if (!is_asked && (numbers.numbered < 2 || numbers.numbered * 2 <= numbers.count ||
                      (numbers.leading == 0 && numbers.trailing == 0)))
        return false;
    bool has_header = pass_text_above_numbers(&sample, numbers);
    reading chosen = sample_reading(&sample, FORMAT_PHRASES);
    chosen.has_header = has_header;
    numbers = number_census_of(sample.body);
    bool is_doubtful = (numbers.numbered + has_header) * 4 < numbers.count * 3;
    if (is_asked || !(is_doubtful || may_have_more_fields(sample.body, numbers))) {
        choice_add(choice, &chosen);
        return true;
    }
    text rest = sample.body;
    text line = text_first(rest, 0);
    next_content_line(&rest, &line);
    if (has_header) {
        sample_pass(&sample, rest.data);
        next_content_line(&rest, &line);
    }
    choice_ask(choice, sample_line_at(&sample, line.data),
               "which part of a line such as '%.*s' is the entry?", TEXT_SHOWN(line));
    if (!is_doubtful)
        offer_words_of_line(&sample, line, choice);
    choice_add_format(choice, &sample, FORMAT_PHRASES);
    return choice_add_format(choice, &sample, FORMAT_LINES);
}

static bool is_set_off_by_spaces(text line) {
    text word = defined_word(line);
    return word.size < line.size && word.data[word.size] == ' ' && cell_is_word(word) &&
           !text_contains(word, ',') && !text_contains(word, ';') && !text_contains(word, '|') &&
           !text_contains(text_of(",;|"), text_trim(text_from(line, word.size)).data[0]);
}

static bool is_in_capitals(text word) {
    return !unicode_has_lower_case(word) && unicode_has_upper_case(word) && !text_contains(word, ',') &&
           !text_contains(word, ':') && !text_contains(word, ';');
}

static bool is_set_off_by_capitals(text line) {
    text word = first_word(line);
    return word.size < line.size && word.size > 1 && is_in_capitals(word) &&
           unicode_has_lower_case(text_from(line, word.size));
}

/* As in `ICE CREAM a dessert`. */
static bool starts_with_two_capital_words(text line) {
    text second = first_word(text_from(line, first_word(line).size));
    return is_set_off_by_capitals(line) && second.size > 1 && is_in_capitals(second) &&
           ascii_is_letter(second.data[0]) && ascii_is_letter(second.data[second.size - 1]);
}

/* As in `DNA test`. */
static bool may_be_phrase_with_acronym(text line) {
    return is_set_off_by_capitals(line) && count_words(line) == 2 &&
           ascii_is_letter(line.data[line.size - 1]) && cell_is_word(last_word(line));
}

static bool has_one_word(text line) {
    return count_words(line) == 1;
}

/* A title stands apart, or is not set off as every line below it is. */
static void pass_title(list_sample *sample, bool (*is_set_off)(text line)) {
    text rest = sample->body;
    text line;
    size_t below = 0;
    size_t bare = 0;
    if (!sample_has_open_top(sample) || !next_content_line(&rest, &line) || count_words(line) < 2 ||
        is_set_off(line))
        return;
    size_t count = count_content_lines(rest, is_set_off, &below);
    count_content_lines(rest, has_one_word, &bare);
    if (lines_are_set_apart(rest) ||
        (below + bare == count && count_words(line) > 2 && unicode_has_lower_case(first_word(line))))
        sample_pass(sample, rest.data);
}

bool definitions_propose(const list_sample *whole, reading_choice *choice) {
    list_sample sample = *whole;
    size_t bare = 0;
    size_t spaced = 0;
    size_t capitals = 0;
    size_t count = count_content_lines(sample.body, has_one_word, &bare);
    count_content_lines(sample.body, is_set_off_by_spaces, &spaced);
    /* Inflections often have no definition. */
    size_t enough = MAX(MAX(2, (count - bare) * 3 / 4), count / 10);
    if (sample_given(whole)->format == FORMAT_DEFINITIONS || spaced >= enough) {
        pass_title(&sample, is_set_off_by_spaces);
        return choice_add_format(choice, &sample, FORMAT_DEFINITIONS);
    }
    count_content_lines(sample.body, is_set_off_by_capitals, &capitals);
    if (capitals < enough)
        return false;
    pass_title(&sample, is_set_off_by_capitals);
    size_t phrases = 0;
    count_content_lines(sample.body, starts_with_two_capital_words, &phrases);
    if (phrases * 200 > count) {
        choice_ask(choice, 0, "some lines start with several words in capitals; are those one entry?");
        choice_add_pattern(choice, &sample, "^\\s*(\\S+(?: [\\p{Lu}'-]{2,}(?= ))*)");
    }
    count_content_lines(sample.body, may_be_phrase_with_acronym, &phrases);
    if (phrases * 10 >= capitals * 9) {
        choice_ask(choice, 0, "is each line a phrase, or a word in capitals and what it means?");
        choice_add_format(choice, &sample, FORMAT_LINES);
    }
    reading chosen = sample_reading(&sample, FORMAT_SPACES);
    reading_set_column(&chosen, 0);
    choice_add(choice, &chosen);
    return true;
}

/* Finds the line that has the heading which --field names. */
static bool pass_to_heading(list_sample *sample) {
    text rest = sample->body;
    for (text line, word; next_content_line(&rest, &line); sample_pass(sample, rest.data))
        while (text_next_word(&line, &word))
            if (text_equals_ignore_case(word, sample_given(sample)->field))
                return true;
    return false;
}

bool spaces_propose(const list_sample *whole, reading_choice *choice) {
    const reading *given = sample_given(whole);
    list_sample sample = *whole;
    number_census numbers = number_census_of(sample.body);
    bool has_numbers = numbers.numbered * 2 > numbers.count;
    bool is_named = given->field[0] != '\0' && !reading_has_column(given, &(size_t){0});
    bool has_header =
        is_named ? pass_to_heading(&sample) : has_numbers && pass_text_above_numbers(&sample, numbers);
    if (!is_named && !has_numbers)
        pass_title(&sample, is_set_off_by_capitals);
    reading chosen = sample_reading(is_named && !has_header ? whole : &sample, FORMAT_SPACES);
    chosen.has_header = has_header;
    if (given->field[0] == '\0')
        reading_set_column(&chosen, has_numbers ? numbers.leading : 0);
    choice_add(choice, &chosen);
    return true;
}
