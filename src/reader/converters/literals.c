#include "reader/converters/literals.h"

#include "io/tables/record.h"
#include "reader/converters/converted_line.h"
#include "reader/sniff/source_code.h"

static converter_result refuse(const converter *self, const char *problem, tilesift_error *error) {
    error_fill(error, TILESIFT_BAD_INPUT, "%s; correct it, or use %sformat lines", problem,
               list_option_prefix(self->settings));
    return CONVERTER_FAILED;
}

/* Outside an array, a bracket straight after a name is an index, and a brace is a block unless it follows =.
 */
static void follow_brackets(converter *self, char mark, bool follows_directly) {
    char previous = self->previous_mark;
    bool is_index = follows_directly && (ascii_is_letter(previous) || ascii_is_digit(previous) ||
                                         previous == ')' || previous == ']');
    if ((mark == '[' && (self->depth > 0 || !is_index)) ||
        (mark == '{' && (self->depth > 0 || previous == '=')))
        self->depth++;
    else if ((mark == ']' || mark == '}') && self->depth > 0)
        self->depth--;
    self->previous_mark = mark;
}

converter_result literals_take_from_source_code(converter *self, text *rest, tilesift_error *error) {
    const char *start = rest->data;
    text token;
    source_token kind = source_next_token(rest, self->has_all, &token);
    if (kind == SOURCE_END && !self->has_all)
        return CONVERTER_NEEDS_MORE;
    if (kind == SOURCE_END)
        return self->depth == 0
                   ? CONVERTER_ENDED
                   : refuse(self, "the array is not closed, so the file may be cut short", error);
    if (kind == SOURCE_MARK)
        follow_brackets(self, token.data[0], token.data == start);
    if (kind == SOURCE_MARK || self->depth == 0)
        return CONVERTED;
    return kind == SOURCE_UNCLOSED ? refuse(self, "a string is not closed on its line", error)
                                   : converted_line_write(self, &(written_cell){token, true}, 1, error);
}

converter_result literals_take_from_comma_line(converter *self, text *rest, tilesift_error *error) {
    bool is_comment = self->previous_mark == '\n' && text_starts_with(*rest, "#");
    size_t size = 0;
    while (size < rest->size && (rest->data[size] != ',' || is_comment) &&
           !ascii_is_line_end(rest->data[size]))
        size++;
    if (size + 1 >= rest->size && !self->has_all)
        return CONVERTER_NEEDS_MORE;
    if (rest->size == 0)
        return CONVERTER_ENDED;
    text word = text_trim(text_first(*rest, size));
    if (word.size >= 2 && (word.data[0] == '"' || word.data[0] == '\'') &&
        word.data[word.size - 1] == word.data[0])
        word = (text){word.data + 1, word.size - 2};
    bool ends_line = size == rest->size || rest->data[size] != ',';
    converter_result result =
        is_comment || (word.size == 0 && ends_line) || (self->layout.fenced && line_is_fence(word))
            ? CONVERTED
            : converted_line_write(self, &(written_cell){word, false}, 1, error);
    self->previous_mark = ends_line ? '\n' : ',';
    if (result == CONVERTED)
        *rest = text_from(*rest,
                          size + (text_starts_with(text_from(*rest, size), "\r\n") ? 2 : size < rest->size));
    return result;
}
