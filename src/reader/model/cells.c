#include "reader/model/cells.h"

#include "core/base/hash.h"
#include "core/base/utf8.h"
#include "io/tables/record.h"
#include "io/text/unicode.h"

bool cell_is_number(text cell) {
    bool any_digit = false;
    for (size_t i = 0; i < cell.size; i++) {
        char byte = cell.data[i];
        size_t wide_space = text_starts_with(text_from(cell, i), "\u00A0")   ? 1
                            : text_starts_with(text_from(cell, i), "\u202F") ? 2
                                                                             : 0;
        bool exponent = any_digit && ascii_upper(byte) == 'E' && i + 1 < cell.size;
        if (!ascii_is_digit(byte) && !exponent && wide_space == 0 &&
            !text_contains(text_of("+-.,%:/()' $"), byte))
            return false;
        any_digit |= ascii_is_digit(byte);
        i += wide_space;
    }
    return any_digit;
}

bool cell_has_digit(text cell) {
    for (size_t i = 0; i < cell.size; i++)
        if (ascii_is_digit(cell.data[i]))
            return true;
    return false;
}

bool cell_is_sentence(text cell) {
    size_t words = count_words(cell);
    return words >= 4 || (words >= 2 && text_contains(text_of(".?!"), cell.data[cell.size - 1]) &&
                          (words == 3 || last_word(cell).size > strlen("etc.")));
}

bool cell_is_word(text cell) {
    bool any_letter = false;
    for (size_t i = 0; i < cell.size; i++) {
        bool is_escape = cell.data[i] == '\\' && text_starts_with(text_from(cell, i), "\\u");
        bool is_letter = is_escape || ascii_is_letter(cell.data[i]) || (uint8_t)cell.data[i] >= 0x80;
        i += is_escape ? strlen("u0000") : 0;
        if (!is_letter && text_contains(text_of("0123456789@:<>={}\\"), cell.data[i]))
            return false;
        any_letter |= is_letter;
    }
    return any_letter && !text_contains(text_of("/["), cell.data[0]) && !text_starts_with(cell, "('") &&
           !cell_is_sentence(cell);
}

bool cell_starts_with_capital(text cell) {
    const char *at = cell.data;
    int32_t first = cell.size > 0 ? utf8_next(&at, text_end(cell)) : UTF8_INVALID;
    return first != UTF8_INVALID && unicode_is_upper_case(first);
}

bool cell_is_no_value(text cell) {
    return text_is_among(cell, "|-|?|na|n/a|#n/a|nan|null|none");
}

bool cell_is_part_of_speech(text cell) {
    return text_is_among(cell, "noun|verb|adj|adjective|adv|adverb|pron|pronoun|prep|preposition|conj|det");
}

static bool is_among_in_any_case(text cell, const char *names) {
    if (text_is_ascii(cell))
        return text_is_among(cell, names);
    text rest = text_of(names);
    for (text name; text_next_item(&rest, '|', &name);)
        if (unicode_equals_ignore_case(cell, name))
            return true;
    return false;
}

int heading_rank(text cell) {
    enum { MAX_SIZE = 24 };
    cell = text_trim(text_from(cell, text_starts_with(cell, "#")));
    if (cell.size > MAX_SIZE)
        return 0;
    if (text_is_among(cell, "word|words|entry|term|ngram|lemma|wort|mot|palabra"))
        return HEADING_SURE;
    return is_among_in_any_case(cell, "headword|token|vocabulary|vocab|spelling|form|name|front|wordform|"
                                      "word form|word_form|wordlist|lexeme|"
                                      "terms|entries|wörter|stichwort|vokabel|begriff|wortform|mots|terme|"
                                      "lemme|forme|vocabulaire|palabras|"
                                      "término|lema|forma|vocablo|vocabulario|paraula|paraules|parola|parole|"
                                      "vocabolo|palavra|palavras|termo|woord|"
                                      "woorden|trefwoord|ord|opslagsord|oppslagsord|uppslagsord|sana|sanat|"
                                      "hakusana|słowo|słowa|wyraz|hasło|"
                                      "слово|слова|лемма|лема|λέξη|λέξεις|λήμμα|kelime|sözcük")
               ? HEADING_LIKELY
               : 0;
}

bool heading_is_for_notes(text cell) {
    return text_is_among(
        cell, "pos|part of speech|definition|meaning|translation|note|notes|category|level|tags|count|"
              "frequency|freq|rank|id|score|length|gloss|example");
}

bool line_has_text(text line) {
    bool is_remark = line_is_comment(line) || line_is_fence(line);
    for (const char *separator = TABLE_SEPARATORS; is_remark && *separator != '\0'; separator++)
        is_remark = !text_contains(line, *separator);
    return !is_remark && text_next_token(&line, " \r\n\x1A\"" TABLE_SEPARATORS, &(text){0});
}

size_t size_without_last_lines(text lines, size_t count) {
    size_t size = lines.size;
    for (size_t end = size; count > 0 && size > 0; end = size) {
        for (size--; size > 0 && !ascii_is_line_end(lines.data[size - 1]);)
            size--;
        count -= line_has_text(text_from(text_first(lines, end), size));
    }
    return size;
}

size_t count_words(text line) {
    size_t count = 0;
    for (size_t i = 0; i < line.size; i++)
        count += !ascii_is_blank(line.data[i]) && (i == 0 || ascii_is_blank(line.data[i - 1]));
    return count;
}

text first_word(text line) {
    while (line.size > 0 && ascii_is_blank(line.data[0]))
        line = text_from(line, 1);
    size_t size = 0;
    while (size < line.size && !ascii_is_blank(line.data[size]))
        size++;
    return text_first(line, size);
}

text last_word(text line) {
    while (line.size > 0 && ascii_is_blank(line.data[line.size - 1]))
        line.size--;
    size_t start = line.size;
    while (start > 0 && !ascii_is_blank(line.data[start - 1]))
        start--;
    return text_from(line, start);
}

bool next_content_line(text *rest, text *line) {
    while (text_next_line(rest, line)) {
        *line = text_trim(*line);
        if (line->size > 0 && line->data[0] != '#' && !line_is_fence(*line) &&
            !text_equals(*line, text_of("\x1A")))
            return true;
    }
    return false;
}

size_t count_content_lines(text lines, bool (*test)(text line), size_t *passing) {
    size_t count = *passing = 0;
    for (text line; next_content_line(&lines, &line); count++)
        *passing += test(line);
    return count;
}

void distinct_add(distinct_counter *self, text value) {
    uint64_t bit = hash_mix(hash_add(HASH_START, value)) % (8 * sizeof self->seen);
    self->count += !(self->seen[bit / 8] >> bit % 8 & 1);
    self->seen[bit / 8] |= (unsigned char)(1U << bit % 8);
}

text with_letters_for_bad_bytes(text bytes, buffer *copy) {
    copy->size = 0;
    buffer_append_text(copy, bytes);
    buffer_string(copy);
    for (const char *at = bytes.data; !copy->failed && at < text_end(bytes);) {
        bool follows_capital = at > bytes.data + 1 && !ascii_is_lower(at[-1]) && ascii_is_letter(at[-1]) &&
                               !ascii_is_lower(at[-2]);
        if (utf8_next(&at, text_end(bytes)) == UTF8_INVALID)
            copy->data[at - 1 - bytes.data] = follows_capital ? 'X' : 'x';
    }
    return buffer_text(copy);
}
