#include "darts/checkouts/chart_literals.h"

#include "darts/board/board.h"

#define OPENERS "{|[|("
#define CLOSERS "}|]|)"
#define KEY_MARKS ":|=|=>"
#define PUNCTUATION "{}[](),;:="
#define QUOTES "\"'`"

static bool is_one_of(char byte, const char *bytes) {
    return text_contains(text_of(bytes), byte);
}

static bool is_mark(text token, const char *marks) {
    return token.size > 0 && is_one_of(token.data[0], PUNCTUATION) && text_is_among(token, marks);
}

static text skip_blanks_and_comments(text rest) {
    for (text line; rest.size > 0;) {
        if (is_one_of(rest.data[0], " \t\r\n")) {
            rest = text_from(rest, 1);
        } else if (text_starts_with(rest, "#") || text_starts_with(rest, "//")) {
            text_next_line(&rest, &line);
        } else if (text_starts_with(rest, "/*")) {
            const char *end = memmem(rest.data + 2, rest.size - 2, "*/", 2);
            rest = text_between(end != NULL ? end + 2 : text_end(rest), text_end(rest));
        } else {
            break;
        }
    }
    return rest;
}

/* One that is never closed ends with its line. */
static size_t string_size(text rest) {
    size_t size = 1;
    for (bool escaped = false; size < rest.size && !ascii_is_line_end(rest.data[size]); size++) {
        if (!escaped && rest.data[size] == rest.data[0])
            return size + 1;
        escaped = !escaped && rest.data[size] == '\\';
    }
    return size;
}

/* A string, a mark or a word; empty at the end. */
static text next_token(text *rest) {
    text from = skip_blanks_and_comments(*rest);
    size_t size = 0;
    if (from.size > 0 && is_one_of(from.data[0], QUOTES))
        size = string_size(from);
    else if (from.size > 0 && is_one_of(from.data[0], PUNCTUATION))
        size = text_starts_with(from, "=>") ? 2 : 1;
    else
        while (size < from.size && !is_one_of(from.data[size], " \t\r\n" PUNCTUATION QUOTES))
            size++;
    *rest = text_from(from, size);
    return text_first(from, size);
}

static bool is_string(text token) {
    return token.size > 0 && is_one_of(token.data[0], QUOTES);
}

/* An object starts with a key, and an array with an object or a row. Neither starts a Markdown link or a
 * block of statements. */
static bool starts_literal(text rest) {
    text token = next_token(&rest);
    size_t arrays = 0;
    for (; arrays < 3 && is_mark(token, arrays == 0 ? "[" : "[|("); arrays++)
        token = next_token(&rest);
    if (is_mark(token, "{")) {
        token = next_token(&rest);
        return is_string(token) || is_mark(next_token(&rest), KEY_MARKS);
    }
    bool is_value = is_string(token) || (token.size > 0 && ascii_is_digit(token.data[0]));
    return arrays > 0 && is_value && is_mark(next_token(&rest), arrays > 1 ? "," : "=>");
}

static void append_string(text token, buffer *json) {
    buffer_append_byte(json, '"');
    for (size_t i = 1; i < token.size; i++) {
        char byte = token.data[i];
        bool is_escape = byte == '\\' && i + 1 < token.size;
        if (is_escape)
            byte = token.data[++i];
        if (!is_escape && byte == token.data[0])
            byte = '"';
        else if (byte == '"' || (is_escape && !is_one_of(byte, "'`")))
            buffer_append_byte(json, '\\');
        buffer_append_byte(json, byte);
    }
}

static void append_token(text token, text next, buffer *json) {
    bool is_figure = ascii_is_digit(token.data[0]) || token.data[0] == '-';
    if (is_string(token))
        append_string(token, json);
    else if (is_mark(token, KEY_MARKS))
        buffer_append_byte(json, ':');
    else if (is_mark(token, "(|)"))
        buffer_append_byte(json, token.data[0] == '(' ? '[' : ']');
    else if (is_mark(token, ",") && is_mark(next, CLOSERS))
        return;
    else if (is_one_of(token.data[0], PUNCTUATION) || (is_figure && !is_mark(next, KEY_MARKS)))
        buffer_append_text(json, token);
    else if (text_is_among(token, "null|none|nil|undefined|true|false") && !is_mark(next, KEY_MARKS))
        buffer_append_string(json, "null");
    else
        buffer_printf(json, "\"%.*s\"", (int)token.size, token.data);
}

typedef struct {
    text rest;
    const char *counted; /* the line ends before this are in `json` */
    buffer *json;
    size_t literals;
} translation;

static void catch_up_lines(translation *self, const char *to) {
    buffer_append_repeated(self->json, "\n", text_count_line_ends(text_between(self->counted, to)));
    self->counted = to;
}

/* Returns false if the text ends first. One with no digit, such as the declaration of a type, is left out. */
static bool append_literal(translation *self) {
    catch_up_lines(self, skip_blanks_and_comments(self->rest).data);
    translation before = *self;
    size_t size_before = self->json->size;
    buffer_append_string(self->json, self->literals++ > 0 ? "," : "");
    text token = next_token(&self->rest);
    /* PHP's maps are in square brackets. */
    text ahead = self->rest;
    next_token(&ahead);
    bool is_map = is_mark(next_token(&ahead), "=>");
    bool has_digit = false;
    for (size_t depth = 0; token.size > 0; token = next_token(&self->rest)) {
        catch_up_lines(self, token.data);
        for (size_t i = 0; i < token.size; i++)
            has_digit |= ascii_is_digit(token.data[i]);
        depth -= is_mark(token, CLOSERS);
        ahead = self->rest;
        append_token(is_map && depth == 0 ? text_of(is_mark(token, OPENERS) ? "{" : "}") : token,
                     next_token(&ahead), self->json);
        depth += is_mark(token, OPENERS);
        if (depth > 0)
            continue;
        if (!has_digit) {
            before.rest = self->rest;
            *self = before;
            self->json->size = size_before;
        }
        return true;
    }
    return false;
}

static bool has_dart(text token) {
    segment ignored;
    for (text word; text_next_token(&token, DART_SEPARATORS QUOTES, &word);)
        if (!ascii_is_digit(word.data[0]) && segment_parse(word, &ignored))
            return true;
    return false;
}

bool chart_literals_to_json(text content, const char *file, buffer *json, tilesift_error *error) {
    translation self = {content, content.data, json, 0};
    text stray = {NULL, 0};
    bool is_whole = true;
    buffer_append_byte(json, '[');
    while (self.rest.size > 0) {
        if (starts_literal(self.rest)) {
            is_whole = append_literal(&self);
            continue;
        }
        text token = next_token(&self.rest);
        stray = stray.data == NULL && has_dart(token) ? token : stray;
    }
    catch_up_lines(&self, text_end(content));
    buffer_append_string(json, is_whole ? "]" : "");
    json->size = self.literals > 0 ? json->size : 0;
    if (self.literals > 0 && stray.data != NULL)
        return error_input(
            error, file, 1 + text_count_line_ends(text_between(content.data, stray.data)),
            "%.*s is outside the chart's object, and cannot be checked; move it in, or remove it",
            TEXT_SHOWN(stray));
    return buffer_check(json, error);
}
