/* Splitting a table. Where quoted fields hold separators or line ends, those are masked in a copy of the
 * block, in which the passes for a table with no quotes then find every row and field. */
#include "reader/table/table.h"

#include "reader/lines/lines.h"
#include "reader/lines/scan.h"
#include "reader/table/quotes.h"

#define OPEN_QUOTE "a quote is not closed; close it, or remove it"

static void refuse_open_quote(list_block *block, const list_settings *settings) {
    if (table_may_offer_pattern(&block->layout, settings))
        offers_ask(&block->fault, OPEN_QUOTE ". Or is it text?");
    else
        error_fill(&block->fault, TILESIFT_BAD_INPUT, OPEN_QUOTE);
    table_offer_quotes_as_text(block, settings, &block->fault);
}

static size_t cut(cut_state *state, list_block *block, const list_settings *settings, bool must_index) {
    (void)state, (void)must_index;
    text all = chunk_text(&block->text);
    char separator = table_record_separator(&block->layout);
    text lines = text_first(all, block->ends_list ? all.size : records_whole_size(all, 0));
    size_t size = lines.size;
    if (text_contains(lines, '"'))
        block->quoting = separator != 0
                             ? ISA_CHOOSE(quote_scanner, settings->isa)->survey(lines, separator, &size)
                             : QUOTES_IRREGULAR;
    /* Between tabs, a quote that is never closed is text. */
    if (separator == '\t' && size < lines.size && (block->ends_list || all.size - size > LIST_LINE_LIMIT))
        block->quoting = QUOTES_IRREGULAR;
    if (block->quoting == QUOTES_IRREGULAR && separator != 0)
        size =
            block->ends_list ? records_whole_size_at_end(all, separator) : records_whole_size(all, separator);
    /* One more byte may be a CR or a Ctrl-Z. Splitting applies the limit exactly. */
    if (all.size - size > LIST_LINE_LIMIT + 1)
        error_fill(&block->fault, TILESIFT_BAD_INPUT, LIST_LONG_RECORD);
    else if (block->ends_list && size < all.size)
        refuse_open_quote(block, settings);
    return size;
}

static void mask_irregular(const list_layout *layout, text all, char *copy, buffer *inner_ends) {
    char separator = layout->reading.separator;
    for (text rest = all, record; rest.size > 0;) {
        record_next(&rest, table_record_separator(layout), &record);
        if (!text_contains(record, '"') || (line_is_comment(record) && !text_contains(record, separator)))
            continue;
        for (field_end ending = FIELD_SEPARATED; ending == FIELD_SEPARATED;) {
            field taken;
            ending = field_next(&record, separator, &taken);
            for (const char *at = taken.content.data; at < text_end(taken.content); at++)
                if (*at == separator || ascii_is_line_end(*at))
                    mask_byte(all, (uint32_t)(at - all.data), copy, inner_ends);
        }
    }
}

/* The copy is framed as the block's text is. */
static void mask_block(record_splitter *self) {
    list_block *block = self->block;
    text all = chunk_text(&block->text);
    buffer *masked = &block->storage.masked;
    buffer_append(masked, all.data - 1, all.size + 1);
    if (masked->failed)
        return;
    memset(buffer_end(masked), 0, BUFFER_PADDING);
    if (block->quoting == QUOTES_REGULAR)
        ISA_CHOOSE(quote_scanner, self->settings->isa)
            ->mask(all, block->layout.reading.separator, masked->data + 1, &self->inner_ends);
    else
        mask_irregular(&block->layout, all, masked->data + 1, &self->inner_ends);
}

/* Where `place` in the block's text is in the masked copy, if there is one. */
static const char *in_structure(const list_block *block, const char *place) {
    const buffer *masked = &block->storage.masked;
    return masked->size > 0 ? masked->data + 1 + (place - chunk_text(&block->text).data) : place;
}

static separated_rows rows_of(const record_splitter *self) {
    return (separated_rows){in_structure(self->block, self->batch->bytes.data),
                            splitter_layout(self)->reading.separator, self->batch->count};
}

static void drop_quotes(const record_splitter *self, text_spans *restrict spans) {
    const entry_batch *batch = self->batch;
    const char *bytes = batch->bytes.data;
    if (self->block->quoting == QUOTES_IRREGULAR) {
        for (size_t row = 0; row < batch->count; row++) {
            text cell = entry_batch_text(batch, spans, row);
            if (text_contains(cell, '"'))
                entry_batch_set_text(batch, spans, row,
                                     record_field(cell, splitter_layout(self)->reading.separator, 0).content);
        }
    } else if (self->block->quoting != QUOTES_NONE) {
        for (size_t row = 0, count = batch->count; row < count; row++) {
            uint32_t is_quoted = bytes[spans->start[row]] == '"';
            spans->start[row] += is_quoted;
            spans->end[row] -= is_quoted;
        }
    }
}

static void split(record_splitter *self, text rest) {
    const list_layout *layout = splitter_layout(self);
    if (self->block->quoting >= QUOTES_REGULAR && rest.data == chunk_text(&self->block->text).data)
        mask_block(self);
    lines_split(self, rest, in_structure(self->block, rest.data));
    if (self->inner_ends.size > 0 && self->settings->given.format == FORMAT_AUTO && layout->is_chosen &&
        !layout->is_often_quoted)
        table_check_quotes(self);
    if (layout->header.headings > 1)
        table_check_headers(self);
    ISA_CHOOSE(scanner, self->settings->isa)
        ->select_column(rows_of(self), layout->column, &self->batch->words);
    splitter_remember(self, &self->batch->raw_words);
    drop_quotes(self, &self->batch->words);
}

/* Only a quoted field comes straight after a quote. */
static text unescape(record_splitter *self, text cell) {
    return cell.data[-1] == '"' ? splitter_unescape(self, cell, "\"\"") : cell;
}

static bool has_text(text cells, char separator) {
    /* Under a Markdown table's header is a rule of hyphens and colons. */
    char marks[] = {' ', '\t', '"', separator, separator == '|' && text_contains(cells, '|') ? '-' : '\0',
                    ':', '\0'};
    text token;
    while (text_next_token(&cells, marks, &token))
        if (text_trim(token).size > 0)
            return true;
    return false;
}

static bool clean(record_splitter *self, size_t row, text *entry) {
    (void)row;
    char separator = splitter_layout(self)->reading.separator;
    text value = text_trim(*entry);
    if (value.size > 0 && value.data[0] != '#' && value.data[0] != '`' && value.data[0] != '~' &&
        !(separator == '|' && (value.data[0] == '-' || value.data[0] == ':'))) {
        *entry = unescape(self, *entry);
        return true;
    }
    const char *place = in_structure(self->block, entry->data);
    const char *start = place;
    const char *end = place;
    while (!ascii_is_line_end(start[-1]))
        start--;
    while (!ascii_is_line_end(*end) && end - place < (ptrdiff_t)(text_end(self->batch->bytes) - entry->data))
        end++;
    text record = {entry->data - (place - start), (size_t)(end - start)};
    *entry = unescape(self, *entry);
    return (text_contains(record, separator) || !splitter_skips_line(self, record)) &&
           (has_text(record, separator) || (separator != '|' && value.size > 0));
}

static void refuse_unkept_fields(record_splitter *self, uint32_t *cursors, size_t column) {
    entry_batch *batch = self->batch;
    char separator = splitter_layout(self)->reading.separator;
    if (memcmp(cursors, batch->records.end, batch->count * sizeof *cursors) == 0)
        return;
    for (size_t i = 0; i < batch->selected.count; i++) {
        size_t row = batch->selected.rows[i];
        text rest = text_from(text_first(batch->bytes, batch->records.end[row]), cursors[row]);
        field taken;
        for (size_t number = column; rest.size > 0 && row < batch->count; number++) {
            field_next(&rest, separator, &taken);
            if (text_trim(taken.content).size > 0)
                splitter_refuse_column(self, row, number, taken.content);
        }
    }
}

/* One field of all rows at a time. */
static void take_fields(record_splitter *self, bool *is_plain) {
    const list_layout *layout = splitter_layout(self);
    const field_places *kept = &layout->kept;
    const scanner *scan = ISA_CHOOSE(scanner, self->settings->isa);
    entry_batch *batch = self->batch;
    separated_rows rows = rows_of(self);
    uint32_t cursors[BATCH_ENTRIES];
    bool is_after_entry = kept->count == 0 || kept->numbers[0] > layout->column;
    size_t field = is_after_entry ? layout->column + 1 : 0;
    if (is_after_entry)
        for (size_t row = 0; row < rows.count; row++)
            cursors[row] = batch->raw_words.end[row] + (batch->raw_words.end[row] != batch->records.end[row]);
    else
        memcpy(cursors, batch->records.start, rows.count * sizeof *cursors);
    for (size_t slot = 0; slot < kept->count; slot++) {
        if (kept->numbers[slot] == FIELD_ABSENT) {
            memset(&batch->fields[slot], 0, sizeof(text_spans));
        } else if (kept->numbers[slot] < field) { /* It is kept twice. */
            batch->fields[slot] = batch->fields[slot - 1];
        } else {
            for (; field <= kept->numbers[slot]; field++)
                is_plain[slot] = scan->take_field(rows, batch->records.end, cursors, &batch->fields[slot]);
            if (!is_plain[slot])
                drop_quotes(self, &batch->fields[slot]);
        }
    }
    if (kept->first_unkept == SIZE_MAX)
        return;
    text_spans passed;
    for (; field < kept->first_unkept; field++)
        scan->take_field(rows, batch->records.end, cursors, &passed);
    refuse_unkept_fields(self, cursors, field);
}

const format table_format = {.prepare = table_prepare,
                             .cut = cut,
                             .split = split,
                             .clean = clean,
                             .take_fields = take_fields,
                             .unescape = unescape};
