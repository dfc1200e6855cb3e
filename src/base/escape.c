#include "base/escape.h"

#include "base/utf8.h"

enum { REPLACEMENT_BYTES = 3 };

void escape_plain(buffer *out, text value) {
    for (const char *at = value.data, *end = text_end(value); at < end;)
        buffer_append_character(out, utf8_harmless(utf8_next(&at, end)));
}

static bool starts_like_formula(text value) {
    enum { FULL_WIDTH_OFFSET = 0xFEE0 };
    int32_t first = utf8_next(&value.data, text_end(value));
    if (first > FULL_WIDTH_OFFSET)
        first -= FULL_WIDTH_OFFSET;
    return first == '=' || first == '+' || first == '-' || first == '@';
}

/* Semicolons and tabs are quoted in every dialect, since a spreadsheet may split on them unasked. */
static bool needs_quotes(text value, const csv_dialect *dialect) {
    for (size_t i = 0; i < value.size; i++) {
        char byte = value.data[i];
        if (byte == ',' || byte == '"' || byte == ';' || byte == '\t' ||
            (byte == dialect->delimiter[0] && text_starts_with(text_from(value, i), dialect->delimiter)))
            return true;
    }
    return false;
}

/* Copies a value, and returns whether it is all ASCII letters and digits, which no dialect changes. */
static bool copy_if_alphanumeric(text value, char *to) {
    bool alphanumeric = true;
    for (size_t i = 0; i < value.size; i++) {
        to[i] = value.data[i];
        alphanumeric &= ascii_is_letter(to[i]) | ascii_is_digit(to[i]);
    }
    return alphanumeric;
}

void escape_csv(buffer *out, text value, const csv_dialect *dialect) {
    if (value.size == 0 || !buffer_reserve(out, value.size * REPLACEMENT_BYTES + sizeof "\"'\""))
        return;
    if (copy_if_alphanumeric(value, buffer_end(out))) {
        out->size += value.size;
        return;
    }
    bool guarded = dialect->guard && starts_like_formula(value);
    bool quoted = needs_quotes(value, dialect) || (guarded && dialect->delimiter[0] == '\'');
    char *to = buffer_end(out);
    if (quoted)
        *to++ = '"';
    if (guarded)
        *to++ = '\'';
    for (const char *at = value.data, *end = text_end(value); at < end;) {
        if (*at == '"')
            *to++ = '"';
        to += utf8_encode(utf8_harmless(utf8_next(&at, end)), to);
    }
    if (quoted)
        *to++ = '"';
    out->size = (size_t)(to - out->data);
}

void escape_markup(buffer *out, text value) {
    for (const char *at = value.data, *end = text_end(value); at < end;) {
        int32_t character = utf8_harmless(utf8_next(&at, end));
        if (character < 0x80 && strchr("<>&\"'", character) != NULL)
            buffer_printf(out, "&#%d;", character);
        else /* XML forbids these two. */
            buffer_append_character(out, character == 0xFFFE || character == 0xFFFF ? UTF8_REPLACEMENT
                                                                                    : character);
    }
}
