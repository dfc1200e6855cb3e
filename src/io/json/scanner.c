#include "io/json/scanner.h"

#include "core/base/number.h"
#include "core/base/utf8.h"

enum { DEEPEST = 2048 };

static bool fail(json_scanner *self, const char *problem) {
    if (self->problem == NULL) {
        self->problem = problem;
        self->is_cut = self->at >= self->end;
    }
    return false;
}

int json_scanner_peek(json_scanner *self) {
    while (self->at < self->end && (ascii_is_blank(*self->at) || ascii_is_line_end(*self->at)))
        self->at++;
    return self->at < self->end ? (uint8_t)*self->at : -1;
}

static bool take_mark(json_scanner *self, char mark) {
    bool found = json_scanner_peek(self) == mark;
    self->at += found;
    return found;
}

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
    return fail(self, "a backslash starts no escape");
}

static bool skip_string(json_scanner *self) {
    for (self->at++;;) {
        const char *at = self->at;
        while (at < self->end && *at != '"' && *at != '\\' && (uint8_t)*at >= ' ')
            at++;
        self->at = at;
        if (at == self->end || (uint8_t)*at < ' ')
            return fail(self, "a string is not closed, or holds a control character");
        if (*at == '"') {
            self->at++;
            return true;
        }
        if (!skip_escape(self))
            return false;
    }
}

static bool take_digits(text *rest) {
    return number_take_digits(rest).size > 0;
}

static bool take_one_of(text *rest, const char *marks) {
    bool found = rest->size > 0 && text_contains(text_of(marks), rest->data[0]);
    *rest = text_from(*rest, found);
    return found;
}

static bool is_number(text rest) {
    take_one_of(&rest, "-");
    if (text_equals(rest, text_of("Infinity")) || text_equals(rest, text_of("NaN")))
        return true;
    if (!(take_one_of(&rest, "0") || take_digits(&rest)) || (take_one_of(&rest, ".") && !take_digits(&rest)))
        return false;
    if (!take_one_of(&rest, "eE"))
        return rest.size == 0;
    take_one_of(&rest, "+-");
    return take_digits(&rest) && rest.size == 0;
}

static bool skip_scalar(json_scanner *self) {
    const char *stop = self->at;
    while (stop < self->end &&
           (ascii_is_letter(*stop) || ascii_is_digit(*stop) || *stop == '.' || *stop == '-' || *stop == '+'))
        stop++;
    text token = text_between(self->at, stop);
    bool is_valid = is_number(token) || text_equals(token, text_of("true")) ||
                    text_equals(token, text_of("false")) || text_equals(token, text_of("null"));
    bool may_go_on = stop == self->end && !(self->is_final && is_valid);
    if (is_valid || may_go_on)
        self->at = stop;
    return (is_valid && !may_go_on) || fail(self, "a value was expected");
}

static bool step_in_container(json_scanner *self, bool *started, char closer) {
    if (self->problem != NULL)
        return false;
    bool is_first = !*started;
    if (is_first && json_scanner_peek(self) >= 0)
        self->at++;
    *started = true;
    if (take_mark(self, closer))
        return false;
    return (is_first && self->at < self->end) || take_mark(self, ',') ||
           fail(self, closer == ']' ? "a comma or ] was expected" : "a comma or } was expected");
}

bool json_scanner_next_item(json_scanner *self, bool *started) {
    return step_in_container(self, started, ']');
}

static bool take_key(json_scanner *self, text *key) {
    if (json_scanner_peek(self) != '"')
        return fail(self, "a key in double quotes was expected");
    const char *start = self->at;
    if (!skip_string(self))
        return false;
    *key = text_between(start + 1, self->at - 1);
    return take_mark(self, ':') || fail(self, "a colon was expected");
}

/* A loop and not a recursion, as a thread's stack may be small. */
static bool skip_value(json_scanner *self) {
    bool is_object[DEEPEST];
    size_t depth = 0;
    for (text key;;) {
        int next = json_scanner_peek(self);
        bool started = next != '[' && next != '{';
        if (started && !(next == '"' ? skip_string(self) : skip_scalar(self)))
            return false;
        if (!started && depth == DEEPEST)
            return fail(self, "it is nested over 2048 deep");
        if (!started)
            is_object[depth++] = next == '{';
        while (depth > 0 && !step_in_container(self, &started, is_object[depth - 1] ? '}' : ']'))
            depth--;
        if (depth == 0 || (is_object[depth - 1] && !take_key(self, &key)))
            return self->problem == NULL;
    }
}

bool json_scanner_take_value(json_scanner *self, text *value) {
    json_scanner_peek(self);
    const char *start = self->at;
    bool taken = self->problem == NULL && skip_value(self);
    *value = text_between(start, self->at);
    return taken;
}

bool json_scanner_next_member(json_scanner *self, bool *started, text *key, text *value) {
    return step_in_container(self, started, '}') && take_key(self, key) &&
           json_scanner_take_value(self, value);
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
