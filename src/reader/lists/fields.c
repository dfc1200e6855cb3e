#include "reader/lists/fields.h"

#include "io/tables/record.h"
#include "reader/converters/converted_line.h"
#include "reader/sniff/spaced_fields.h"

static void set_entry(record_splitter *self, size_t row, text entry) {
    entry_batch_set_text(self->batch, &self->batch->words, row, entry);
}

bool fields_drop_comment(record_splitter *self, size_t row) {
    bool comment = !self->settings->keep_comments && line_is_comment(entry_batch_word(self->batch, row));
    if (comment)
        self->batch->words.end[row] = self->batch->words.start[row];
    return comment;
}

void fields_unquote(record_splitter *self) {
    for (size_t i = 0; i < self->batch->count; i++) {
        text line = text_trim(entry_batch_word(self->batch, i));
        const char *value = self->block->layout.kind == LAYOUT_CONVERTED && self->settings->kept != NULL
                                ? memchr(line.data, CONVERTED_FIELD_MARK, line.size)
                                : NULL;
        if (value != NULL)
            line = text_between(line.data, value);
        if (line.size >= 2 && line.data[0] == '"' && line.data[line.size - 1] == '"')
            set_entry(self, i, (text){line.data + 1, line.size - 2});
        else
            fields_drop_comment(self, i);
    }
}

void fields_select_spaced(record_splitter *self, size_t row) {
    text line = entry_batch_word(self->batch, row);
    text rest = line;
    text first;
    if (!(text_next_word(&rest, &first) && first.data[0] == '#' && fields_drop_comment(self, row)))
        set_entry(self, row, spaced_entry(&self->block->layout, line));
}

/* Flags follow a slash; notes follow a tab, or a space and a tag such as "po:". */
static bool ends_hunspell_word(text line, size_t at) {
    return (line.data[at] == '/' && at > 0 && line.data[at - 1] != '\\') || line.data[at] == '\t' ||
           (line.data[at] == ' ' && ((at + 3 < line.size && line.data[at + 3] == ':') ||
                                     (at + 1 < line.size && line.data[at + 1] == '#')));
}

void fields_select_hunspell(record_splitter *self) {
    for (size_t i = 0; i < self->batch->count; i++) {
        text line = entry_batch_word(self->batch, i);
        size_t size = 0;
        if (line.size > 0 && !ascii_is_blank(line.data[0]) &&
            !(line.data[0] == '#' && fields_drop_comment(self, i)))
            while (size < line.size && !ends_hunspell_word(line, size))
                size++;
        set_entry(self, i, text_first(line, size));
    }
}

static bool looks_like_row(const list_layout *layout, text line, bool is_one_of_several) {
    size_t width = 1;
    for (const char *at = line.data; at < text_end(line); at++)
        width += *at == layout->separator;
    if (layout->usual_width == 1 && width == 1)
        return !text_contains(text_trim(line), ' ');
    return width > 1 && (width == layout->usual_width || is_one_of_several || layout->separator == '\t');
}

/* Whether most of the lines that the record takes in after its first look like rows. */
static bool holds_rows(const list_layout *layout, text record, bool takes_several) {
    size_t lines = 0;
    size_t rows = 0;
    text line;
    for (text_next_line(&record, &line); text_next_line(&record, &line);) {
        lines += text_trim(line).size > 0;
        rows += text_trim(line).size > 0 && looks_like_row(layout, line, takes_several);
    }
    return rows * 2 > lines;
}

bool fields_row_has_text(const record_splitter *self, size_t row) {
    layout_kind kind = self->block->layout.kind;
    if ((kind != LAYOUT_TABLE && kind != LAYOUT_SPACES) ||
        self->block->tally.warnings.line[WARNING_NO_ENTRY] > 0)
        return false;
    const char *start = self->batch->bytes.data + self->batch->words.start[row];
    while (!ascii_is_line_end(start[-1]))
        start--;
    text rest = text_between(start, text_end(self->batch->bytes));
    text line = {"", 0};
    text_next_line(&rest, &line);
    bool any_letter = false;
    for (size_t i = 0; i < line.size; i++)
        any_letter |= ascii_is_letter(line.data[i]) || (uint8_t)line.data[i] > 0xC2;
    return any_letter && !line_is_comment(line) && !line_is_fence(line);
}

uint32_t fields_split_records(record_splitter *self, text rest) {
    const list_layout *layout = &self->block->layout;
    entry_batch *batch = self->batch;
    const char *stop = text_end(batch->bytes);
    uint32_t lines = 0;
    for (batch->count = 0; rest.data < stop; batch->count++) {
        text record;
        record_next(&rest, layout_record_separator(layout), &record);
        if (record.size > LIST_LINE_LIMIT) {
            splitter_fail_at(self, record.data);
            return lines;
        }
        set_entry(self, batch->count, record);
        batch->line[batch->count] = lines;
        uint32_t inner_ends = (uint32_t)text_count_line_ends(record);
        if (inner_ends > 0 && !layout->is_sheet && holds_rows(layout, record, inner_ends > 1))
            splitter_warn(self, batch->count, WARNING_LONG_QUOTE);
        lines += 1 + inner_ends;
    }
    batch->bytes = text_between(batch->bytes.data, rest.data);
    return lines;
}

void fields_select_quoted_column(record_splitter *self) {
    const list_layout *layout = &self->block->layout;
    for (size_t row = 0; row < self->batch->count; row++)
        if (!fields_drop_comment(self, row))
            set_entry(
                self, row,
                record_field(entry_batch_word(self->batch, row), layout->separator, layout->field).content);
}

bool fields_unescape(const record_splitter *self, text entry, buffer *out) {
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
