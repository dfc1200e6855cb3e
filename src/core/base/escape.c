#include "core/base/escape.h"

#include <endian.h>

#include "core/base/number.h"
#include "core/base/numeral.h"
#include "core/base/utf8.h"

enum { REPLACEMENT_BYTES = 3 };

bool text_is_plain_ascii(text value) {
    for (const char *at = value.data; at < text_end(value); at++)
        if (!ascii_is_letter(*at) && !ascii_is_digit(*at) && !text_contains(text_of(PLAIN_MARKS), *at))
            return false;
    return text_trim(value).size == value.size && !text_starts_with(value, "-");
}

bool text_is_plain_letters(text value) {
    for (size_t i = 0; i < value.size; i++) {
        uint8_t lead = (uint8_t)value.data[i];
        /* From U+00C0 to U+07FF, there is no control, space or mark of a formula. */
        if (!ascii_is_letter(value.data[i]) &&
            !(lead >= 0xC3 && lead < 0xE0 && ++i < value.size && utf8_is_continuation(value.data[i])))
            return false;
    }
    return true;
}

static int32_t next_sanitised(const char **at, const char *end, bool keeps_line_ends) {
    int32_t character = utf8_next(at, end);
    return keeps_line_ends && (character == '\n' || character == '\r') ? character : utf8_sanitise(character);
}

void escape_controls(buffer *out, text value, bool keeps_line_ends) {
    if (value.size == 0 || !buffer_reserve(out, value.size * REPLACEMENT_BYTES))
        return;
    char *to = buffer_end(out);
    for (const char *at = value.data, *end = text_end(value); at < end;)
        to += utf8_encode(next_sanitised(&at, end, keeps_line_ends), to);
    out->size = (size_t)(to - out->data);
}

static bool is_white_space(int32_t character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r' ||
           character == 0xA0 || character == 0x1680 || (character >= 0x2000 && character <= 0x200B) ||
           character == 0x2028 || character == 0x2029 || character == 0x202F || character == 0x205F ||
           character == 0x3000 || character == 0xFEFF;
}

/* A spreadsheet may trim a cell before it looks. */
static bool starts_like_formula(text value) {
    enum { FULL_WIDTH_OFFSET = 0xFEE0 };
    const char *end = text_end(value);
    int32_t first = ' ';
    while (is_white_space(first) && value.data < end)
        first = utf8_next(&value.data, end);
    if (first > FULL_WIDTH_OFFSET)
        first -= FULL_WIDTH_OFFSET;
    return first == '=' || first == '+' || first == '-' || first == '@';
}

/* Semicolons and tabs are quoted in every dialect, since a spreadsheet may split on them unasked. */
static bool needs_quotes(text value, const csv_dialect *dialect, bool keeps_line_ends) {
    for (size_t i = 0; i < value.size; i++) {
        char byte = value.data[i];
        if (byte == ',' || byte == '"' || byte == ';' || byte == '\t' ||
            (keeps_line_ends && ascii_is_line_end(byte)) ||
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

/* Copies eight bytes, and returns how many at their start are printable ASCII other than a quote. */
static size_t copy_printable(const char *from, char *to) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    memcpy(to, &bytes, sizeof bytes);
    bytes = le64toh(bytes);
    uint64_t others =
        (((bytes ^ ones * '"') - ones) | (bytes - ones * ' ') | (bytes + ones) | bytes) & ones * 0x80;
    return others != 0 ? (size_t)__builtin_ctzll(others) / 8 : sizeof bytes;
}

static void append_cell(buffer *out, text value, const csv_dialect *dialect, bool is_field) {
    if (value.size == 0 || !buffer_reserve(out, value.size * REPLACEMENT_BYTES + sizeof "\"'\""))
        return;
    if (copy_if_alphanumeric(value, buffer_end(out))) {
        out->size += value.size;
        return;
    }
    bool guarded = dialect->guard && starts_like_formula(value) && !(is_field && is_numeral(value));
    bool quoted = needs_quotes(value, dialect, is_field) || (guarded && dialect->delimiter[0] == '\'');
    char *to = buffer_end(out);
    if (quoted)
        *to++ = '"';
    if (guarded)
        *to++ = '\'';
    for (const char *at = value.data, *end = text_end(value); at < end;) {
        size_t copied = end - at > (ptrdiff_t)sizeof(uint64_t) ? copy_printable(at, to) : 0;
        at += copied;
        to += copied;
        if (*at == '"')
            *to++ = '"';
        if (*at >= ' ' && *at <= '~')
            *to++ = *at++;
        else
            to += utf8_encode(next_sanitised(&at, end, is_field), to);
    }
    if (quoted)
        *to++ = '"';
    out->size = (size_t)(to - out->data);
}

void escape_csv(buffer *out, text value, const csv_dialect *dialect) {
    append_cell(out, value, dialect, false);
}

void escape_csv_field(buffer *out, text value, const csv_dialect *dialect) {
    append_cell(out, value, dialect, true);
}

static const char *json_escape_for(int32_t character) {
    switch (character) {
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    case '\t':
        return "\\t";
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    /* Some readers of JSON Lines take these two for line ends. */
    case 0x2028:
        return "\\u2028";
    case 0x2029:
        return "\\u2029";
    default:
        return NULL;
    }
}

void escape_json(buffer *out, text value, bool keeps_line_ends) {
    if (!buffer_reserve(out, value.size * REPLACEMENT_BYTES))
        return;
    char *to = buffer_end(out);
    for (const char *at = value.data, *end = text_end(value); at < end;) {
        int32_t character = next_sanitised(&at, end, keeps_line_ends);
        const char *escaped = json_escape_for(character);
        to = escaped != NULL ? stpcpy(to, escaped) : to + utf8_encode(character, to);
    }
    out->size = (size_t)(to - out->data);
}

void escape_markup(buffer *out, text value) {
    for (const char *at = value.data, *end = text_end(value); at < end;) {
        int32_t character = utf8_sanitise(utf8_next(&at, end));
        if (character < 0x80 && strchr("<>&\"'", character) != NULL)
            buffer_printf(out, "&#%d;", character);
        else /* XML forbids these two. */
            buffer_append_character(out, character == 0xFFFE || character == 0xFFFF ? UTF8_REPLACEMENT
                                                                                    : character);
    }
}
