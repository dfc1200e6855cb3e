#include "sniff/source_code.h"

/* Returns false if it does not end in the text. */
static bool skip_comment(text *rest, bool is_final) {
    const char *close =
        text_starts_with(*rest, "/*") ? memmem(rest->data + 2, rest->size - 2, "*/", 2) : NULL;
    if (close != NULL)
        *rest = text_between(close + 2, text_end(*rest));
    if (close != NULL || text_starts_with(*rest, "/*"))
        return close != NULL;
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
        } else if (first == '#' || text_starts_with(ahead, "//") || text_starts_with(ahead, "/*")) {
            if (!skip_comment(&ahead, is_final))
                break;
        } else if (first == '"' || first == '\'') {
            source_token kind = take_literal(&ahead, is_final, token);
            *rest = kind == SOURCE_END ? *rest : ahead;
            return kind;
        } else if (first == '/' && ahead.size == 1 && !is_final) {
            break;
        } else {
            *token = text_first(ahead, 1);
            *rest = text_from(ahead, 1);
            return SOURCE_MARK;
        }
    }
    return SOURCE_END;
}

bool looks_like_source_code(text head) {
    enum { MOST_MARKS = 2000 };
    char previous = '\0';
    bool in_array = false;
    bool leads = false;
    text token;
    source_token kind = SOURCE_END;
    for (size_t marks = 0;
         marks < MOST_MARKS && (kind = source_next_token(&head, true, &token)) == SOURCE_MARK; marks++) {
        char mark = token.data[0];
        leads = marks == 0 && mark == '[';
        in_array =
            (in_array && mark != ']' && mark != '}') || (previous == '=' && (mark == '[' || mark == '{'));
        previous = mark;
    }
    /* In a list of words, what lies between two apostrophes is followed by more of the word. */
    return kind == SOURCE_LITERAL && (in_array || (leads && token.data[-1] == '\'')) &&
           (source_next_token(&head, true, &token) != SOURCE_MARK ||
            text_contains(text_of(",:]}"), token.data[0]));
}
