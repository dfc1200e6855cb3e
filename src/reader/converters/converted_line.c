#include "reader/converters/converted_line.h"

#include "io/json/scanner.h"

/* Two more bytes that UTF-8 never holds stand for a kept field's line ends. */
enum { HIDDEN_LF = 0xFE, HIDDEN_CR = 0xFD };

static void replace_undecodable(text value, buffer *out) {
    for (const char *at = value.data; at < text_end(value);) {
        int32_t character = utf8_next(&at, text_end(value));
        buffer_append_character(out, character == UTF8_INVALID ? UTF8_REPLACEMENT : character);
    }
}

text converter_read_cell(converter *self, written_cell cell) {
    text value = cell.written;
    self->decoded.size = self->cell.size = 0;
    if (!text_is_utf8(value)) {
        if (self->settings->fallback == NULL)
            replace_undecodable(value, &self->decoded);
        else
            code_page_decode(self->settings->fallback, value, &self->decoded);
        value = buffer_text(&self->decoded);
        if (self->settings->fallback != NULL && self->warnings.line[WARNING_ENCODING] == 0)
            input_warnings_add_decoded(&self->warnings, converter_line_at(self, cell.written.data), value);
    }
    if (!cell.has_escapes || !text_contains(value, '\\'))
        return value;
    json_append_unescaped(&self->cell, value);
    return buffer_text(&self->cell);
}

static void append_entry(buffer *out, text entry) {
    if (!buffer_reserve(out, 2 * entry.size + 2))
        return;
    char *to = buffer_end(out);
    *to++ = '"';
    for (const char *at = entry.data; at < text_end(entry); at++) {
        if (*at == '"')
            *to++ = '"';
        /* Any control character is rejected and shown alike, and this one keeps the item on its line. */
        *to++ = (char)(ascii_is_line_end(*at) ? '\1' : *at);
    }
    *to++ = '"';
    out->size = (size_t)(to - out->data);
}

static void append_field(buffer *out, text value) {
    if (!buffer_reserve(out, value.size + 1))
        return;
    out->data[out->size++] = CONVERTED_FIELD_MARK;
    for (const char *at = value.data; at < text_end(value); at++)
        out->data[out->size++] = (char)(*at == '\n' ? HIDDEN_LF : *at == '\r' ? HIDDEN_CR : *at);
}

void converted_field_restore(buffer *out, text converted) {
    for (const char *at = converted.data; at < text_end(converted); at++)
        buffer_append_byte(out, (char)((uint8_t)*at == HIDDEN_LF   ? '\n'
                                       : (uint8_t)*at == HIDDEN_CR ? '\r'
                                                                   : *at));
}

/* Nothing much longer than a line is worth decoding. An escape takes at most six bytes for each that it
 * gives. */
static text read_field(converter *self, const written_cell *cells, size_t count, size_t field) {
    if (field >= count)
        return text_of("");
    return cells[field].written.size > (size_t)6 * LIST_LINE_LIMIT
               ? text_first(cells[field].written, LIST_LINE_LIMIT + 1)
               : converter_read_cell(self, cells[field]);
}

converter_result converted_line_write(converter *self, const written_cell *cells, size_t count,
                                      tilesift_error *error) {
    const field_places *kept = &self->layout.kept;
    buffer *out = self->out;
    size_t start = out->size;
    append_entry(out, read_field(self, cells, count, self->layout.field));
    bool entry_fits = out->size - start <= LIST_LINE_LIMIT;
    for (size_t slot = 0; slot < kept->count && out->size - start <= LIST_LINE_LIMIT; slot++)
        append_field(out, read_field(self, cells, count, kept->numbers[slot]));
    self->items++;
    if (out->size - start <= LIST_LINE_LIMIT) {
        buffer_append_byte(out, '\n');
        return CONVERTED;
    }
    out->size = start;
    error_fill(error, TILESIFT_BAD_INPUT, "%s",
               entry_fits
                   ? "the entry and its kept fields are longer than 64 KiB; keep fewer or shorter fields"
                   : "the entry is longer than 64 KiB; check that the file is a list of words");
    return CONVERTER_FAILED;
}
