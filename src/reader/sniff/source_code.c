#include "reader/sniff/source_code.h"

static bool starts_docstring(text rest) {
    return text_starts_with(rest, "\"\"\"") || text_starts_with(rest, "'''");
}

/* Returns false if it does not end in the text. */
static bool skip_comment(text *rest, bool is_final) {
    const char *closer = text_starts_with(*rest, "/*") ? "*/" : starts_docstring(*rest) ? rest->data : NULL;
    if (closer != NULL) {
        size_t size = closer == rest->data ? 3 : 2;
        const char *found = memmem(rest->data + size, rest->size - size, closer, size);
        if (found != NULL)
            *rest = text_between(found + size, text_end(*rest));
        return found != NULL;
    }
    while (rest->size > 0 && !ascii_is_line_end(rest->data[0]))
        *rest = text_from(*rest, 1);
    return rest->size > 0 || is_final;
}

static source_token take_literal(text *rest, bool is_final, text *token) {
    size_t size = 1;
    while (size < rest->size && rest->data[size] != rest->data[0] && !ascii_is_line_end(rest->data[size]))
        size += rest->data[size] == '\\' && size + 1 < rest->size && !ascii_is_line_end(rest->data[size + 1])
                    ? 2
                    : 1;
    if (size == rest->size && !is_final)
        return SOURCE_END;
    bool is_closed = size < rest->size && rest->data[size] == rest->data[0];
    *token = (text){rest->data + 1, size - 1};
    *rest = text_from(*rest, size + is_closed);
    return is_closed ? SOURCE_LITERAL : SOURCE_UNCLOSED;
}

source_token source_next_token(text *rest, bool is_final, text *token) {
    for (text ahead = *rest; ahead.size > 0;) {
        char first = ahead.data[0];
        if (ascii_is_blank(first) || ascii_is_line_end(first)) {
            ahead = text_from(ahead, 1);
        } else if (first == '#' || text_starts_with(ahead, "//") || text_starts_with(ahead, "/*") ||
                   starts_docstring(ahead)) {
            if (!skip_comment(&ahead, is_final))
                break;
        } else if (ahead.size < strlen("'''") && !is_final) {
            break;
        } else if (first == '"' || first == '\'' || first == '`') {
            source_token kind = take_literal(&ahead, is_final, token);
            *rest = kind == SOURCE_END ? *rest : ahead;
            return kind;
        } else {
            *token = text_first(ahead, 1);
            *rest = text_from(ahead, 1);
            return SOURCE_MARK;
        }
    }
    return SOURCE_END;
}

/* Whether a tab or a comma divides what is before `place` on its line, as in a table with code in a cell. */
static bool is_in_later_cell(text head, const char *place) {
    const char *start = place;
    while (start > head.data && !ascii_is_line_end(start[-1]))
        start--;
    text before = text_trim(text_between(start, place));
    return text_contains(before, '\t') || text_contains(before, ',');
}

bool looks_like_source_code(text head) {
    const text whole = head;
    const char *equals = head.data;
    enum { MAX_MARKS = 2000 };
    char previous = '\0';
    bool in_array = false;
    bool leads = false;
    text token;
    source_token kind = SOURCE_END;
    for (size_t marks = 0;
         marks < MAX_MARKS && (kind = source_next_token(&head, true, &token)) == SOURCE_MARK; marks++) {
        char mark = token.data[0];
        leads = marks == 0 && mark == '[';
        in_array =
            (in_array && mark != ']' && mark != '}') || (previous == '=' && (mark == '[' || mark == '{'));
        equals = mark == '=' && !in_array ? token.data : equals;
        previous = mark;
    }
    /* In a list of words, what lies between two apostrophes is followed by more of the word. */
    return kind == SOURCE_LITERAL &&
           ((in_array && !is_in_later_cell(whole, equals)) || (leads && token.data[-1] == '\'')) &&
           (source_next_token(&head, true, &token) != SOURCE_MARK ||
            text_contains(text_of(",:]}"), token.data[0]));
}
