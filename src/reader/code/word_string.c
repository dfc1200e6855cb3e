#include "reader/code/word_string.h"

enum { CENSUS_SIZE = 4096, MANY_WORDS = 20, MANY_LINES = 5, WORDS_PER_STRAY_MARK = 50 };

#define LINE_ENDS "\r\n"
#define PUNCTUATION LINE_ENDS ",;|"
#define SPACES LINE_ENDS " \t"

typedef struct {
    size_t bytes;
    size_t words;
    size_t lines;
    size_t lines_of_one_word;
    size_t separators;
    size_t stray_marks; /* such as prose, markup and queries have */
} word_census;

text word_string_take(text *rest, const char *separators, const code_closer *closer) {
    size_t size = 0;
    size_t gap = 0;
    while (gap == 0 && size < rest->size &&
           (closer == NULL || !code_is_at_closer(text_from(*rest, size), closer) ||
            (size > 0 && ascii_is_letter(closer->bytes[0]) && !ascii_is_blank(rest->data[size - 1])))) {
        bool is_escape = rest->data[size] == '\\' && size + 1 < rest->size;
        char byte = rest->data[size + is_escape];
        if (is_escape ? byte == 'n' || byte == 'r' || ascii_is_line_end(byte)
                      : text_contains(text_of(separators), byte))
            gap = 1U + is_escape;
        else
            size += 1U + is_escape;
    }
    text word = text_first(*rest, size);
    *rest = text_from(*rest, size + gap);
    return text_trim(word);
}

static void count(word_census *self, text value) {
    value = text_first(value, CENSUS_SIZE - self->bytes);
    self->bytes += value.size;
    for (size_t i = 0; i < value.size; i++) {
        self->separators += text_contains(text_of(",;|"), value.data[i]);
        self->stray_marks += text_contains(text_of(".:<>{}=()$%*?!"), value.data[i]);
    }
    while (value.size > 0) {
        size_t words = 0;
        for (text line = word_string_take(&value, LINE_ENDS, NULL); line.size > 0;) {
            text word = word_string_take(&line, PUNCTUATION SPACES, NULL);
            words += word.size > 0;
            self->stray_marks += word.size > 0 && ascii_is_digit(word.data[0]);
        }
        self->words += words;
        self->lines += words > 0;
        self->lines_of_one_word += words == 1;
    }
}

const char *word_string_separators(const code_token *string, text after, bool is_split) {
    if (string->is_word_array)
        return SPACES;
    word_census census = {0};
    count(&census, string->value);
    code_token next =
        string->is_closed && census.words > 0 ? code_next_token(&after, false) : (code_token){0};
    for (; (next.kind == TOKEN_STRING && next.is_closed) || next.mark == '+';
         next = code_next_token(&after, false))
        if (next.kind == TOKEN_STRING)
            count(&census, next.value);
    for (size_t i = 0;
         i < 12 && (token_is_mark(&next, "().:") || token_is_name(&next, "trim|strip|trimIndent")); i++)
        next = code_next_token(&after, false);
    bool is_by_line = token_is_name(&next, "splitlines|lines");
    is_split |= is_by_line || token_is_name(&next, "split|split_whitespace|components");
    if (token_is_name(&next, "split") && code_next_token(&after, false).mark == '(')
        is_by_line = text_equals(code_next_token(&after, false).value, text_of("\\n"));
    bool is_punctuated = census.separators * 3 >= census.words;
    size_t strays = census.stray_marks + (is_punctuated ? 0 : census.separators);
    bool is_long = census.words >= MANY_WORDS || census.lines_of_one_word >= MANY_LINES ||
                   (census.lines > 1 && text_contains(string->value, '\n'));
    if (census.words < 2 || (!is_split && (!is_long || strays * WORDS_PER_STRAY_MARK > census.words)))
        return NULL;
    is_by_line |= census.lines_of_one_word * 2 > census.lines && census.words < 2 * census.lines;
    return is_by_line ? LINE_ENDS : is_punctuated ? PUNCTUATION : SPACES;
}
