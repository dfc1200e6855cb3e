#include "io/json/scanner.h"

#include "core/base/number.h"
#include "core/base/utf8.h"

enum { DEEPEST = 2048 };

static bool skip_escape(json_scanner *self) {
    uint32_t ignored = 0;
    size_t size = self->end - self->at > 1 && self->at[1] == 'u' ? sizeof "\\u0000" - 1 : 2;
    if ((size_t)(self->end - self->at) < size) {
        self->at = self->end;
    } else if (size > 2 ? hexadecimal_parse((text){self->at + 2, 4}, &ignored)
                        : text_contains(text_of("\"\\/bfnrt"), self->at[1])) {
        self->at += size;
        return true;
    }
    return json_scanner_fail(self, "a backslash starts no escape");
}

bool json_scanner_finish_string(json_scanner *self) {
    for (;; self->at = json_find_string_end(self->at, self->end)) {
        self->at = self->at < self->end ? self->at : self->end;
        if (self->at == self->end || (uint8_t)*self->at < ' ')
            return json_scanner_fail(self, "a string is not closed, or holds a control character");
        if (*self->at == '"') {
            self->at++;
            return true;
        }
        if (!skip_escape(self))
            return false;
    }
}

/* These return NULL if there is none. */
static const char *skip_digits(const char *at, const char *end) {
    const char *start = at;
    while (at < end && ascii_is_digit(*at))
        at++;
    return at > start ? at : NULL;
}

static const char *skip_number(const char *at, const char *end) {
    at += at < end && *at == '-';
    at = at < end && *at == '0' ? at + 1 : skip_digits(at, end);
    if (at != NULL && at < end && *at == '.')
        at = skip_digits(at + 1, end);
    if (at != NULL && at < end && (*at == 'e' || *at == 'E'))
        at = skip_digits(at + 1 + (at + 1 < end && (at[1] == '+' || at[1] == '-')), end);
    return at;
}

static const char *skip_literal(text rest) {
    static const text literals[] = {{"null", 4}, {"true", 4},     {"false", 5},
                                    {"NaN", 3},  {"Infinity", 8}, {"-Infinity", 9}};
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        if (text_equals(text_first(rest, literals[i].size), literals[i]))
            return rest.data + literals[i].size;
    return NULL;
}

static bool is_in_token(char byte) {
    return ascii_is_letter(byte) || ascii_is_digit(byte) || byte == '.' || byte == '-' || byte == '+';
}

static inline bool skip_scalar(json_scanner *self) {
    const char *stop = skip_number(self->at, self->end);
    stop = stop != NULL ? stop : skip_literal(text_between(self->at, self->end));
    if (stop != NULL && (stop < self->end ? *stop == ',' || !is_in_token(*stop) : self->is_final)) {
        self->at = stop;
        return true;
    }
    /* At the end of the text, it may yet go on. */
    for (stop = self->at; stop < self->end && is_in_token(*stop);)
        stop++;
    self->at = stop == self->end ? stop : self->at;
    return json_scanner_fail(self, "a value was expected");
}

/* A loop and not a recursion, as a thread's stack may be small. */
bool json_scanner_skip_value(json_scanner *self) {
    char closers[DEEPEST];
    size_t depth = 0;
    for (text ignored;;) {
        int next = json_scanner_peek(self);
        bool started = next != '[' && next != '{';
        if (started && !(next == '"' ? json_scanner_take_string(self, &ignored) : skip_scalar(self)))
            return false;
        if (!started && depth == DEEPEST)
            return json_scanner_fail(self, "it is nested over 2048 deep");
        if (!started)
            closers[depth++] = next == '{' ? '}' : ']';
        while (depth > 0 && !json_scanner_next_in(self, &started, closers[depth - 1]))
            depth--;
        if (depth == 0 || (closers[depth - 1] == '}' && !json_scanner_take_key(self, &ignored)))
            return self->problem == NULL;
    }
}

static bool take_hexadecimal(text *rest, const char *prefix, size_t digits, uint32_t *number) {
    size_t size = strlen(prefix) + digits;
    bool found = rest->size >= size && text_starts_with(*rest, prefix) &&
                 hexadecimal_parse((text){rest->data + strlen(prefix), digits}, number);
    *rest = text_from(*rest, found ? size : 0);
    return found;
}

/* *rest starts with the backslash. */
static void append_escape(buffer *out, text *rest) {
    static const char letters[] = "bfnrt";
    static const char controls[] = "\b\f\n\r\t";
    enum { HIGH = 0xD800, LOW = 0xDC00 };
    uint32_t character = 0;
    uint32_t low = 0;
    if (!take_hexadecimal(rest, "\\u", 4, &character) && !take_hexadecimal(rest, "\\x", 2, &character)) {
        const char *letter = memchr(letters, rest->data[1], sizeof letters - 1);
        buffer_append_byte(out, *(letter != NULL ? &controls[letter - letters] : &rest->data[1]));
        *rest = text_from(*rest, 2);
        return;
    }
    text after = *rest;
    if (utf8_is_surrogate(character) && character < LOW && take_hexadecimal(&after, "\\u", 4, &low) &&
        utf8_is_surrogate(low) && low >= LOW) {
        character = 0x10000 + ((character - HIGH) << 10) + (low - LOW);
        *rest = after;
    }
    buffer_append_character(out, utf8_is_surrogate(character) ? UTF8_REPLACEMENT : (int32_t)character);
}

void json_append_unescaped(buffer *out, text written) {
    for (const char *mark;
         written.size > 1 && (mark = memchr(written.data, '\\', written.size - 1)) != NULL;) {
        buffer_append_text(out, text_between(written.data, mark));
        written = text_between(mark, text_end(written));
        append_escape(out, &written);
    }
    buffer_append_text(out, written);
}
