#include "lists/fields.h"

#include "sniff/cells.h"
#include "tables/record.h"

static void set_entry(slice *self, size_t index, text entry) {
    self->start[index] = (uint32_t)(entry.data - self->bytes.data);
    self->end[index] = self->start[index] + (uint32_t)entry.size;
}

bool fields_drop_comment(slice *self, size_t index) {
    bool comment = !self->settings->keep_comments && line_is_comment(slice_entry(self, index));
    if (comment)
        self->end[index] = self->start[index];
    return comment;
}

void fields_unquote(slice *self) {
    for (size_t i = 0; i < self->count; i++) {
        text line = text_trim(slice_entry(self, i));
        if (line.size >= 2 && line.data[0] == '"' && line.data[line.size - 1] == '"')
            set_entry(self, i, (text){line.data + 1, line.size - 2});
        else
            fields_drop_comment(self, i);
    }
}

static const char *skip_while_blank(const char *at, const char *end, bool blank) {
    while (at < end && ascii_is_blank(*at) == blank)
        at++;
    return at;
}

static text next_field(const char **at, const char *end) {
    const char *start = skip_while_blank(*at, end, true);
    *at = skip_while_blank(start, end, false);
    return text_between(start, *at);
}

static bool is_number(text field) {
    bool digits_only = true;
    for (size_t i = 0; i < field.size; i++)
        digits_only &= ascii_is_digit(field.data[i]);
    return digits_only || looks_like_number(field);
}

void fields_select_spaced(slice *self, size_t index) {
    const list_layout *layout = &self->block->layout;
    text line = slice_entry(self, index);
    const char *at = line.data;
    text entry = next_field(&at, text_end(line));
    if (text_starts_with(entry, "#") && fields_drop_comment(self, index))
        return;
    /* In a guessed layout, a line that lacks its number still has its word. */
    for (size_t field = 0; field < layout->field && entry.size > 0 && (!layout->phrases || is_number(entry));
         field++)
        entry = next_field(&at, text_end(line));
    while (layout->phrases && !text_starts_with(text_between(at, text_end(line)), "\t") &&
           !is_number(next_field(&at, text_end(line))))
        entry = text_between(entry.data, at);
    set_entry(self, index, entry);
}

/* Flags follow a slash; notes follow a tab, or a space and a tag such as "po:". */
static bool ends_hunspell_word(text line, size_t at) {
    return (line.data[at] == '/' && at > 0 && line.data[at - 1] != '\\') || line.data[at] == '\t' ||
           (line.data[at] == ' ' && ((at + 3 < line.size && line.data[at + 3] == ':') ||
                                     (at + 1 < line.size && line.data[at + 1] == '#')));
}

void fields_select_hunspell(slice *self) {
    for (size_t i = 0; i < self->count; i++) {
        text line = slice_entry(self, i);
        size_t size = 0;
        if (line.size > 0 && !ascii_is_blank(line.data[0]) &&
            !(line.data[0] == '#' && fields_drop_comment(self, i)))
            while (size < line.size && !ends_hunspell_word(line, size))
                size++;
        set_entry(self, i, text_first(line, size));
    }
}

/* Text in a cell rarely has a tab on each of its lines, or another separator on each of three. */
static bool holds_whole_rows(text record, char separator) {
    size_t count = 0;
    for (text line; text_next_line(&record, &line); count++)
        if (!text_contains(line, separator))
            return false;
    return separator == '\t' || count >= 3;
}

bool fields_row_has_text(const slice *self, size_t index) {
    layout_kind kind = self->block->layout.kind;
    if (kind != LAYOUT_TABLE && kind != LAYOUT_SPACES)
        return false;
    const char *start = self->bytes.data + self->start[index];
    while (!ascii_is_line_end(start[-1]))
        start--;
    text rest = text_between(start, text_end(self->bytes));
    text line = {"", 0};
    text_next_line(&rest, &line);
    bool any_letter = false;
    for (size_t i = 0; i < line.size; i++)
        any_letter |= ascii_is_letter(line.data[i]) || (uint8_t)line.data[i] > 0xC2;
    return any_letter && !line_is_comment(line) && !line_is_fence(line);
}

uint32_t fields_split_records(slice *self, text rest) {
    const list_layout *layout = &self->block->layout;
    const char *stop = text_end(self->bytes);
    uint32_t lines = 0;
    self->lines_in_step = false;
    for (self->count = 0; rest.data < stop; self->count++) {
        text record;
        record_next(&rest, layout->separator, &record);
        if (record.size > LIST_LINE_LIMIT) {
            slice_fail_at(self, record.data);
            return lines;
        }
        set_entry(self, self->count, record);
        if (!fields_drop_comment(self, self->count))
            set_entry(self, self->count, record_field(record, layout->separator, layout->field).content);
        self->line[self->count] = lines;
        uint32_t inner_ends = (uint32_t)text_count_line_ends(record);
        if (inner_ends > 0 && holds_whole_rows(record, layout->separator))
            slice_doubt(self, self->count, WARNING_LONG_QUOTE);
        lines += 1 + inner_ends;
    }
    self->bytes = text_between(self->bytes.data, rest.data);
    return lines;
}

bool fields_unescape(const slice *self, text entry, buffer *out) {
    layout_kind kind = self->block->layout.kind;
    /* Only a quoted entry comes straight after a quote. */
    bool quoted = kind != LAYOUT_LINES && entry.data[-1] == '"' && text_contains(entry, '"');
    if (!quoted && !(kind == LAYOUT_HUNSPELL && text_contains(entry, '\\')))
        return false;
    for (size_t i = 0; i < entry.size; i++) {
        i += text_starts_with(text_from(entry, i), quoted ? "\"\"" : "\\/");
        buffer_append_byte(out, entry.data[i]);
    }
    return true;
}
