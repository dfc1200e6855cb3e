#include "reader/code/tokens.h"

#include <stdio.h>

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/json/scanner.h"

static bool is_in_name(char byte) {
    return ascii_is_letter(byte) || ascii_is_digit(byte) || byte == '_' || (uint8_t)byte >= 0x80;
}

static bool is_space(char byte) {
    return (uint8_t)byte <= ' ';
}

static size_t count_leading(text rest, bool (*fits)(char)) {
    size_t size = 0;
    while (size < rest.size && fits(rest.data[size]))
        size++;
    return size;
}

static char byte_at(text rest, size_t offset) {
    return (char)(offset < rest.size ? rest.data[offset] : '\0');
}

bool code_is_at_closer(text rest, const code_closer *closer) {
    return byte_at(rest, 0) == closer->bytes[0] && text_starts_with(rest, closer->bytes) &&
           !(is_in_name(closer->bytes[0]) && is_in_name(byte_at(rest, strlen(closer->bytes))));
}

bool code_find_closer(text *rest, const code_closer *closer) {
    bool is_name = is_in_name(closer->bytes[0]);
    while (rest->size > 0) {
        char byte = rest->data[0];
        bool is_doubled = closer->is_one_line && byte == closer->bytes[0] && byte_at(*rest, 1) == byte;
        if (closer->is_one_line && ascii_is_line_end(byte))
            return closer->bytes[0] == '\n';
        if (!is_doubled && code_is_at_closer(*rest, closer))
            return true;
        bool is_escape = byte == '\\' && !closer->is_raw && rest->size > 1 && !is_space(rest->data[1]);
        size_t name = is_name ? count_leading(*rest, is_in_name) : 0;
        *rest = text_from(*rest, is_doubled || is_escape ? 2 : name > 0 ? name : 1);
    }
    return false;
}

static size_t open_with(code_token *token, token_kind kind, size_t size, text closer, bool is_raw) {
    token->kind = kind;
    token->closer.is_raw = is_raw;
    (void)snprintf(token->closer.bytes, sizeof token->closer.bytes, "%.*s", TEXT_SHOWN(closer));
    return size;
}

/* Each open_ function gives the size of what opens such a token, or 0. */
static size_t open_comment(text rest, code_token *token) {
    if (text_starts_with(rest, "/*"))
        return open_with(token, TOKEN_COMMENT, 2, text_of("*/"), true);
    if (text_starts_with(rest, "--[["))
        return open_with(token, TOKEN_COMMENT, 4, text_of("]]"), true);
    /* The dashes of `i--;` are an operator. */
    bool has_dashes = text_starts_with(rest, "--") && !text_contains(text_of(";)],"), byte_at(rest, 2));
    if (rest.data[0] != '#' && !has_dashes && !text_starts_with(rest, "//"))
        return 0;
    token->closer.is_one_line = true;
    return open_with(token, TOKEN_COMMENT, 1, text_of("\n"), true);
}

/* As in Ruby and PHP. Its value starts on the next line. */
static size_t open_here_document(text rest, code_token *token) {
    if (!text_starts_with(rest, "<<") || !text_contains(text_of("<~-"), byte_at(rest, 2)))
        return 0;
    text line = text_from(rest, 3 + text_contains(text_of("'\""), byte_at(rest, 3)));
    text name = text_first(line, count_leading(line, is_in_name));
    if (name.size == 0 || name.size >= sizeof token->closer.bytes || ascii_is_digit(name.data[0]))
        return 0;
    code_find_closer(&line, &(code_closer){"\n", true, true});
    return open_with(token, TOKEN_STRING, rest.size - line.size, name, true);
}

static size_t open_bracketed_string(text rest, code_token *token) {
    static const char pairs[] = "()[]{}";
    const char *pair = memchr(pairs, byte_at(rest, 2), sizeof pairs - 1);
    token->is_word_array = rest.data[0] == '%' && ascii_upper(byte_at(rest, 1)) == 'W' && pair != NULL &&
                           (pair - pairs) % 2 == 0;
    if (token->is_word_array)
        return open_with(token, TOKEN_STRING, 3, (text){pair + 1, 1}, false);
    if (text_starts_with(rest, "R\"("))
        return open_with(token, TOKEN_STRING, 3, text_of(")\""), true);
    if (text_starts_with(rest, "r#\""))
        return open_with(token, TOKEN_STRING, 3, text_of("\"#"), true);
    if (!text_starts_with(rest, "[["))
        return open_here_document(rest, token);
    /* Lua's long string, and not an array of arrays, if it starts with a line of nothing but words. */
    text line = text_from(rest, 2 + count_leading(text_from(rest, 2), is_space));
    size_t size = 0;
    while (is_in_name(byte_at(line, size)) || byte_at(line, size) == ' ')
        size++;
    return size > 0 && ascii_is_line_end(byte_at(line, size))
               ? open_with(token, TOKEN_STRING, 2, text_of("]]"), true)
               : 0;
}

static size_t open_quoted_string(text rest, bool is_sql, code_token *token) {
    size_t prefix = rest.data[0] == '@' ? 1 : count_leading(text_first(rest, 3), is_in_name);
    char quote = byte_at(rest, prefix);
    if ((quote != '"' && quote != '\'' && quote != '`') ||
        !text_is_among(text_first(rest, prefix), "|@|b|e|l|n|r|u|u8"))
        return 0;
    bool is_triple =
        !is_sql && quote != '`' && byte_at(rest, prefix + 1) == quote && byte_at(rest, prefix + 2) == quote;
    text closer = {rest.data + prefix, is_triple ? 3 : 1};
    token->closer.is_one_line = !is_triple && quote != '`';
    return open_with(token, TOKEN_STRING, prefix + closer.size, closer, false);
}

static size_t read_mark(text rest, code_token *token) {
    text pair = text_first(rest, 2);
    bool is_assignment = text_is_among(pair, "=>|<-|:=");
    bool is_operator = text_is_among(pair, "::|==|!=|<=|>=");
    token->kind = TOKEN_MARK;
    token->mark = (char)(is_assignment ? '=' : is_operator ? '?' : rest.data[0]);
    /* Nothing is opened by an escaped quote, or by the lifetime in Rust's &'static. */
    bool takes_next = text_is_among(pair, "&'|<'") || (token->mark == '\\' && !is_space(byte_at(rest, 1)));
    return is_assignment || is_operator || takes_next ? 2 : 1;
}

code_token code_take_token(text *rest, bool is_sql) {
    code_token token = {.value = *rest};
    if (rest->size == 0)
        return token;
    size_t size = count_leading(*rest, is_space);
    if (size > 0) {
        token.kind = TOKEN_SPACE;
    } else if ((size = open_quoted_string(*rest, is_sql, &token)) > 0 ||
               (size = open_comment(*rest, &token)) > 0 ||
               (size = open_bracketed_string(*rest, &token)) > 0) {
        text after = *rest = text_from(*rest, size);
        token.is_closed = code_find_closer(&after, &token.closer);
        token.value = text_between(rest->data, after.data);
        if (token.is_closed)
            *rest = text_from(after, token.closer.bytes[0] == '\n' ? 0 : strlen(token.closer.bytes));
        return token;
    } else if ((size = count_leading(*rest, is_in_name)) > 0) {
        token.kind = TOKEN_NAME;
    } else {
        size = read_mark(*rest, &token);
    }
    token.value.size = size;
    *rest = text_from(*rest, size);
    return token;
}

code_token code_next_token(text *rest, bool is_sql) {
    for (;;) {
        code_token token = code_take_token(rest, is_sql);
        if (token.kind == TOKEN_COMMENT && !token.is_closed)
            *rest = text_from(*rest, rest->size);
        else if (token.kind != TOKEN_SPACE && token.kind != TOKEN_COMMENT)
            return token;
    }
}

/* \u{E9}, \U000000E9, or \xC3\xA9 for the bytes of one character. Gives the size of such an escape, or 0. */
static size_t read_wide_escape(text rest, int32_t *character) {
    uint32_t number = 0;
    char bytes[UTF8_MAX_BYTES];
    size_t count = 0;
    for (text ahead = rest; count < sizeof bytes && ahead.size >= 4 && text_starts_with(ahead, "\\x") &&
                            hexadecimal_parse((text){ahead.data + 2, 2}, &number);
         ahead = text_from(ahead, 4))
        bytes[count++] = (char)number;
    if (count > 0) {
        const char *at = bytes;
        *character = utf8_next(&at, bytes + count);
        return *character == UTF8_INVALID ? 0 : 4 * (size_t)(at - bytes);
    }
    const char *brace =
        text_starts_with(rest, "\\u{") ? memchr(rest.data, '}', text_first(rest, 10).size) : NULL;
    if (brace == NULL && (!text_starts_with(rest, "\\U") || rest.size < 10))
        return 0;
    text digits = brace != NULL ? text_between(rest.data + 3, brace) : (text){rest.data + 2, 8};
    if (!hexadecimal_parse(digits, &number) || number > 0x10FFFF || utf8_is_surrogate(number))
        return 0;
    *character = (int32_t)number;
    return (size_t)(text_end(digits) - rest.data) + (brace != NULL);
}

void code_append_unescaped(buffer *out, text written, const code_closer *closer) {
    if (closer->is_raw) {
        buffer_append_text(out, written);
        return;
    }
    for (size_t at = 0; at + 1 < written.size; at++) {
        int32_t character = (uint8_t)written.data[at];
        bool is_doubled = written.data[at] == closer->bytes[0] && written.data[at + 1] == closer->bytes[0];
        size_t size = character == '\\' ? read_wide_escape(text_from(written, at), &character)
                      : is_doubled      ? 2
                                        : 0;
        if (size == 0) {
            at += written.data[at] == '\\';
            continue;
        }
        json_append_unescaped(out, text_first(written, at));
        buffer_append_character(out, character);
        written = text_from(written, at + size);
        at = SIZE_MAX;
    }
    json_append_unescaped(out, written);
}
