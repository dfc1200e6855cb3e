#include "reader/sniff/cells.h"

#include "io/codecs/compression.h"
#include "io/tables/record.h"

bool looks_like_number(text cell) {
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

bool looks_like_word(text cell) {
    bool any_letter = false;
    for (size_t i = 0; i < cell.size; i++) {
        if (ascii_is_digit(cell.data[i]))
            return false;
        any_letter |= ascii_is_letter(cell.data[i]) || (uint8_t)cell.data[i] >= 0x80;
    }
    return any_letter;
}

bool names_word_column(text cell) {
    return text_is_among(cell, "word|words|entry|term|ngram|lemma|wort|mot|palabra");
}

bool names_other_column(text cell) {
    return text_is_among(cell, "pos|part of speech|definition|meaning|translation|notes|category|level|tags");
}

bool looks_like_no_value(text cell) {
    return text_is_among(cell, "|-|?|na|n/a|#n/a|nan|null|none");
}

size_t count_words(text line) {
    size_t count = 0;
    for (text word; text_next_word(&line, &word);)
        count++;
    return count;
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

bool is_named(const char *path, const char *extension) {
    return text_has_extension(path_without_compression(path, path_compression(path)), extension);
}
