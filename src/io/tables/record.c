#include "io/tables/record.h"

static const char *skip_padding(const char *at, const char *end, char separator) {
    while (at < end && ascii_is_blank(*at) && *at != separator)
        at++;
    return at;
}

static const char *find_field_end(const char *at, const char *end, char separator) {
    while (at < end && *at != separator && !ascii_is_line_end(*at))
        at++;
    return at;
}

static bool line_has_separator(const char *at, const char *end, char separator) {
    at = find_field_end(at, end, separator);
    return at < end && *at == separator;
}

static const char *find_closing_quote(const char *at, const char *end) {
    while ((at = memchr(at, '"', (size_t)(end - at))) != NULL && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

/* Steps *rest past the separator or line end at `stop`. */
static field_end finish_field(text *rest, const char *stop) {
    *rest = text_between(stop, text_end(*rest));
    if (rest->size == 0)
        return FIELD_ENDS_TEXT;
    *rest = text_from(*rest, text_starts_with(*rest, "\r\n") ? 2 : 1);
    return ascii_is_line_end(*stop) ? FIELD_ENDS_LINE : FIELD_SEPARATED;
}

static bool ends_tab_field(const char *at, const char *end) {
    at = skip_padding(at, end, '\t');
    return at == end || *at == '\t' || ascii_is_line_end(*at);
}

/* Most programs write tabs with no quoting, so a quote there is text unless all looks like a quoted field.
 * One that is alone in its field is text if it would take in other rows, or end at another like it. */
static bool is_bare_quote(const char *opening, const char *closing, const char *end, bool starts_record) {
    if (closing == NULL)
        return true;
    text inside = text_between(opening + 1, closing);
    bool opens_alone = ends_tab_field(opening + 1, end);
    bool closes_alone = closing[-1] == '\t' || ascii_is_line_end(closing[-1]);
    bool closes_field = ends_tab_field(closing + 1, end);
    if (!text_contains(inside, '\n') && !text_contains(inside, '\r'))
        return opens_alone && (closes_alone || !closes_field);
    bool is_whole_record = starts_record && (closing + 1 == end || ascii_is_line_end(closing[1]));
    return !closes_field || (text_contains(inside, '\t') ? opens_alone || closes_alone
                                                         : is_whole_record && opens_alone && closes_alone);
}

/* With `may_go_on`, a quote after a tab may yet be closed in text that is still to come. */
static field_end take_field(text *rest, char separator, bool may_go_on, bool starts_record, field *taken) {
    const char *end = text_end(*rest);
    const char *first = skip_padding(rest->data, end, separator);
    const char *closing = NULL;
    if (first < end && *first == '"') {
        closing = find_closing_quote(
            first + 1, separator == '\t' && end - first > RECORD_LIMIT ? first + RECORD_LIMIT : end);
        if (separator == '\t' && (closing != NULL || !may_go_on) &&
            is_bare_quote(first, closing, end, starts_record)) {
            closing = NULL;
        } else if (closing == NULL) {
            *taken = (field){text_between(first + 1, end), true};
            *rest = text_from(*rest, rest->size);
            return FIELD_UNCLOSED;
        }
    }
    const char *stop = find_field_end(closing ? closing + 1 : first, end, separator);
    /* With text after the closing quote, as in `"so" to speak`, the quotes are part of the value. */
    if (closing != NULL && skip_padding(closing + 1, stop, separator) == stop)
        *taken = (field){text_between(first + 1, closing), true};
    else
        *taken = (field){text_between(first, stop), false};
    /* But a stray quote must not swallow the lines up to the next one. */
    if (closing != NULL && !taken->quoted && text_count_line_ends(taken->content) > 0) {
        *rest = text_from(*rest, rest->size);
        return FIELD_UNCLOSED;
    }
    return finish_field(rest, stop);
}

field_end field_next(text *rest, char separator, field *taken) {
    return take_field(rest, separator, false, false, taken);
}

void field_append(buffer *out, field value) {
    for (size_t i = 0; i < value.content.size; i++) {
        buffer_append_byte(out, value.content.data[i]);
        i += value.quoted && value.content.data[i] == '"';
    }
}

void field_append_quoted(buffer *out, text value) {
    buffer_append_byte(out, '"');
    for (size_t i = 0; i < value.size; i++) {
        if (value.data[i] == '"')
            buffer_append_byte(out, '"');
        buffer_append_byte(out, value.data[i]);
    }
    buffer_append_byte(out, '"');
}

static field_end take_record(text *rest, char separator, bool may_go_on, text *record) {
    const char *start = rest->data;
    const char *end = text_end(*rest);
    field_end ending = FIELD_SEPARATED;
    const char *first = skip_padding(start, end, separator);
    if (separator == 0 || (first < end && *first == '#' && !line_has_separator(first, end, separator)))
        ending = finish_field(rest, find_field_end(start, end, '\n'));
    for (field ignored; ending == FIELD_SEPARATED;)
        ending = take_field(rest, separator, may_go_on, rest->data == start, &ignored);
    *record = text_between(start, rest->data);
    if (ending == FIELD_ENDS_LINE)
        record->size -= text_ends_with(*record, "\r\n") ? 2 : 1;
    return ending;
}

field_end record_next(text *rest, char separator, text *record) {
    return take_record(rest, separator, false, record);
}

size_t record_count_fields(text record, char separator) {
    size_t count = 1;
    for (field ignored; field_next(&record, separator, &ignored) == FIELD_SEPARATED;)
        count++;
    return count;
}

field record_field(text record, char separator, size_t column) {
    field taken;
    for (; column > 0; column--)
        if (field_next(&record, separator, &taken) != FIELD_SEPARATED)
            return (field){text_from(record, record.size), false};
    field_next(&record, separator, &taken);
    return taken;
}

static size_t whole_lines_size(text bytes) {
    size_t size = bytes.size;
    while (size > 0 && !ascii_is_line_end(bytes.data[size - 1]))
        size--;
    return size;
}

static size_t whole_size(text bytes, char separator, bool is_final) {
    const char *end = text_end(bytes);
    bytes.size -= text_ends_with(bytes, "\r");
    bytes.size = whole_lines_size(bytes);
    text rest = bytes;
    /* Only records that hold a quote need to be parsed. */
    for (const char *quote; separator != 0 && (quote = memchr(rest.data, '"', rest.size)) != NULL;) {
        rest = text_from(rest, whole_lines_size(text_between(rest.data, quote)));
        text record;
        if (take_record(&rest, separator, !is_final && end - rest.data <= RECORD_LIMIT, &record) ==
            FIELD_UNCLOSED)
            return (size_t)(record.data - bytes.data);
    }
    return bytes.size;
}

size_t records_whole_size(text bytes, char separator) {
    return whole_size(bytes, separator, false);
}

size_t records_whole_size_at_end(text bytes, char separator) {
    return whole_size(bytes, separator, true);
}

char record_declared_separator(text line) {
    if (text_starts_with(line, "\""))
        line = text_from(line, 1);
    if (line.size < strlen("sep=;") || !text_equals_ignore_case(text_first(line, strlen("sep=")), "sep="))
        return 0;
    char separator = line.data[strlen("sep=")];
    for (size_t i = strlen("sep=;"); i < line.size; i++)
        if (line.data[i] != separator && strchr("\" " TABLE_SEPARATORS, line.data[i]) == NULL)
            return 0;
    return (char)((uint8_t)separator < 0x80 && separator != '"' ? separator : 0);
}
