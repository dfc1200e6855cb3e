#include "core/base/text.h"

#include "core/base/utf8.h"

#define NO_BREAK_SPACE "\xC2\xA0"

static bool equals_any_case(text left, text right) {
    if (left.size != right.size)
        return false;
    for (size_t i = 0; i < left.size; i++)
        if (ascii_upper(left.data[i]) != ascii_upper(right.data[i]))
            return false;
    return true;
}

bool text_equals_ignore_case(text value, const char *name) {
    return equals_any_case(value, text_of(name));
}

bool text_is_among(text value, const char *names) {
    text rest = text_of(names);
    for (text name; text_next_item(&rest, '|', &name);)
        if (equals_any_case(value, name))
            return true;
    return false;
}

bool text_has_extension(text path, const char *extension) {
    size_t size = strlen(extension);
    return path.size >= size && text_equals_ignore_case(text_from(path, path.size - size), extension);
}

static size_t leading_padding(text value) {
    if (value.size > 0 && (uint8_t)value.data[0] < 0x80)
        return ascii_is_blank(value.data[0]);
    return text_starts_with(value, NO_BREAK_SPACE) ? 2 : text_starts_with(value, UTF8_BOM) ? 3 : 0;
}

static size_t trailing_padding(text value) {
    if (value.size > 0 && (uint8_t)value.data[value.size - 1] < 0x80)
        return ascii_is_blank(value.data[value.size - 1]);
    return text_ends_with(value, NO_BREAK_SPACE) ? 2 : text_ends_with(value, UTF8_BOM) ? 3 : 0;
}

text text_trim(text value) {
    for (size_t size; (size = leading_padding(value)) > 0;)
        value = text_from(value, size);
    for (size_t size; (size = trailing_padding(value)) > 0;)
        value.size -= size;
    return value;
}

bool text_is_ascii(text value) {
    uint8_t bits = 0;
    for (size_t i = 0; i < value.size; i++)
        bits |= (uint8_t)value.data[i];
    return bits < 0x80;
}

bool text_is_utf8(text value) {
    for (size_t done = 0; done < value.size;) {
        const char *at = value.data + done;
        if (utf8_next(&at, text_end(value)) == UTF8_INVALID)
            return false;
        done = (size_t)(at - value.data);
    }
    return true;
}

size_t text_count_characters(text value) {
    size_t count = 0;
    for (size_t i = 0; i < value.size; i++)
        count += !utf8_is_continuation(value.data[i]);
    return count;
}

size_t text_count_line_ends(text value) {
    if (value.size == 0)
        return 0;
    size_t count = ascii_is_line_end(value.data[0]);
    /* Byte-wide counters over short runs let the compiler use whole vectors. */
    enum { RUN = 240 };
    for (size_t from = 1; from < value.size; from += RUN) {
        size_t to = from + RUN < value.size ? from + RUN : value.size;
        uint8_t run = 0;
        for (size_t i = from; i < to; i++)
            run +=
                (uint8_t)((value.data[i] == '\r') | ((value.data[i] == '\n') & (value.data[i - 1] != '\r')));
        count += run;
    }
    return count;
}

bool text_next_line(text *rest, text *line) {
    if (rest->size == 0)
        return false;
    size_t size = 0;
    while (size < rest->size && !ascii_is_line_end(rest->data[size]))
        size++;
    *line = text_first(*rest, size);
    *rest = text_from(*rest, size);
    *rest = text_from(*rest, text_starts_with(*rest, "\r\n") ? 2 : rest->size > 0);
    return true;
}

bool text_next_token(text *rest, const char *separators, text *token) {
    text between = text_of(separators);
    size_t start = 0;
    while (start < rest->size && text_contains(between, rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->size && !text_contains(between, rest->data[end]))
        end++;
    *token = (text){rest->data + start, end - start};
    *rest = text_from(*rest, end);
    return token->size > 0;
}

bool text_next_item(text *rest, char separator, text *item) {
    if (rest->data == NULL)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    *item = text_trim(found ? text_between(rest->data, found) : *rest);
    *rest = found ? text_between(found + 1, text_end(*rest)) : (text){NULL, 0};
    return true;
}
