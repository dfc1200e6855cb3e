#include "reader/split/batches.h"

#include "core/base/escape.h"
#include "core/base/number.h"
#include "core/base/utf8.h"
#include "reader/lines/extract.h"
#include "reader/lines/scan.h"
#include "reader/model/cells.h"
#include "reader/model/format.h"

static bool is_total(text record) {
    static const char marks[] = " \r\n\":" TABLE_SEPARATORS;
    bool has_label = false;
    for (text token; text_next_token(&record, marks, &token);) {
        if (text_is_among(token, "total|totals|sum|summe|gesamt|totale|totaal|razem"))
            has_label = true;
        else if (!cell_is_number(token) && !text_is_among(token, "grand"))
            return false;
    }
    return has_label;
}

static void look_at_last_row(list_block *block) {
    text all = chunk_text(&block->text);
    const indexed_row *rows = BUFFER_ITEMS(indexed_row, &block->storage.rows);
    size_t left = list_block_row_count(block);
    for (size_t end = all.size, start; end > 0 && (left > 0 || !block->is_indexed); end = start) {
        for (start = block->is_indexed ? rows[--left].record_start : end - 1;
             start > 0 && !ascii_is_line_end(all.data[start - 1]);)
            start--;
        text record = text_between(all.data + start, all.data + end);
        if (line_has_text(record)) {
            block->tally.has_text = true;
            if (is_total(record))
                block->tally.total_line =
                    1 + (block->is_indexed ? rows[left].line
                                           : (uint32_t)text_count_line_ends(text_first(all, start)));
            return;
        }
    }
}

void splitter_begin(record_splitter *self, list_block *block, const list_settings *settings) {
    enum { SAMPLE = 256 };
    text all = chunk_text(&block->text);
    const list_layout *layout = &block->layout;
    self->block = block;
    self->settings = settings;
    self->next = all.data;
    self->next_row = self->next_inner_end = self->inner_ends.size = block->storage.masked.size = 0;
    self->line_ends = text_contains(text_first(all, SAMPLE), '\r') ? LINE_ENDS_CRLF : LINE_ENDS_LF;
    block->tally = (block_tally){.lines = block->is_indexed ? block->tally.lines : 0};
    if (all.size > 0 && !block->is_indexed && layout->format->index != NULL)
        layout->format->index(block, settings);
    if (layout->has_numbers && layout->is_chosen && layout->reading.skip_last < 0)
        look_at_last_row(block);
    else
        block->tally.has_text =
            text_next_token(&(text){all.data, MIN(all.size, LIST_SAMPLE_SIZE)}, " \t\r\n[]{}", &(text){0});
}

/* Returns false if the block has no more that are this shard's. */
static bool take_indexed_rows(record_splitter *self) {
    const list_block *block = self->block;
    const indexed_row *rows = BUFFER_ITEMS(indexed_row, &block->storage.rows);
    entry_batch *batch = self->batch;
    size_t total = list_block_row_count(block);
    while (self->next_row < total && rows[self->next_row].record_start < block->own_start)
        self->next_row++;
    size_t count = MIN(total - self->next_row, BATCH_ENTRIES);
    while (count > 0 && rows[self->next_row + count - 1].record_start >= block->own_end)
        count--;
    if (count == 0)
        return false;
    rows += self->next_row;
    uint32_t base = rows[0].record_start;
    for (size_t row = 0; row < count; row++) {
        batch->words.start[row] = rows[row].start - base;
        batch->words.end[row] = rows[row].end - base;
        batch->line[row] = rows[row].line;
    }
    batch->bytes = (text){chunk_text(&block->text).data + base, rows[count - 1].record_end + 1 - base};
    batch->count = count;
    batch->first_row = self->next_row;
    batch->has_line_numbers = !block->layout.counts_entries;
    batch->first_line = 1 + (batch->has_line_numbers ? 0 : (uint32_t)self->next_row);
    self->next_row += count;
    return true;
}

bool splitter_next(record_splitter *self, entry_batch *batch) {
    list_block *block = self->block;
    text rest = text_between(self->next, buffer_end(&block->text.bytes));
    self->batch = batch;
    if (rest.size == 0 || block->stop != NULL || (block->is_indexed && !take_indexed_rows(self)))
        return false;
    batch->cleaned.size = 0;
    batch->file = block->name;
    batch->file_number = block->file;
    batch->lines_before = block->lines_before;
    if (!block->is_indexed) {
        batch->first_line = block->tally.lines + 1;
        block->layout.format->split(self, rest);
        self->next = text_end(batch->bytes);
    }
    const char *pattern = reading_pattern(&block->layout.reading, self->settings);
    if (pattern != NULL)
        extract_entries(self, pattern);
    if (block->layout.reading.separator == 0 || block->is_indexed)
        splitter_remember(self, &batch->raw_words);
    block->tally.taken += (uint32_t)batch->count;
    return true;
}

/* Stores a value that is not plain. Bytes that are not UTF-8 are a fault, unless --encoding says that they
 * are. */
static bool store_value(record_splitter *self, text_spans *spans, size_t row, text value) {
    value = text_trim(value);
    if (text_is_ascii(value) || text_is_utf8(value))
        return entry_batch_set_cleaned(self->batch, spans, row, value);
    if (splitter_layout(self)->reading.encoding[0] == '\0') {
        offers_ask_for_encoding(splitter_stop(self, row, entry_batch_text(self->batch, spans, row).data),
                                self->settings, value);
        return false;
    }
    self->repaired.size = 0;
    for (const char *at = value.data; at < text_end(value);) {
        int32_t character = utf8_next(&at, text_end(value));
        buffer_append_character(&self->repaired, character == UTF8_INVALID ? UTF8_REPLACEMENT : character);
    }
    return entry_batch_set_cleaned(self->batch, spans, row, buffer_text(&self->repaired));
}

static text unescape(record_splitter *self, text cell) {
    const format *own = splitter_layout(self)->format;
    return own->unescape != NULL ? own->unescape(self, cell) : cell;
}

bool splitter_clean_entry(record_splitter *self, size_t row) {
    const list_layout *layout = splitter_layout(self);
    if (row >= self->batch->count)
        return false;
    text entry = entry_batch_word(self->batch, row);
    bool has_rule =
        layout->format->clean != NULL && reading_pattern(&layout->reading, self->settings) == NULL;
    if (has_rule ? layout->format->clean(self, row, &entry)
                 : (entry = text_trim(unescape(self, entry))).size > 0)
        return store_value(self, &self->batch->words, row, entry);
    self->block->tally.skipped++;
    self->block->tally.taken--;
    return false;
}

static void take_lone_field(record_splitter *self, bool *is_plain) {
    const field_places *kept = &splitter_layout(self)->kept;
    for (size_t slot = 0; slot < kept->count; slot++) {
        is_plain[slot] = kept->numbers[slot] > 0;
        if (is_plain[slot])
            memset(&self->batch->fields[slot], 0, sizeof(text_spans));
        else
            self->batch->fields[slot] = self->batch->raw_words;
    }
}

static void drop_rows_past_fault(entry_batch *batch) {
    while (batch->selected.count > 0 && batch->selected.rows[batch->selected.count - 1] >= batch->count)
        batch->selected.count--;
}

static void clean_cells(record_splitter *self, text_spans *field, const uint16_t *rows, size_t count) {
    text plain = {0}; /* the latest; rows may share a cell */
    for (size_t i = 0; i < count; i++) {
        text cell = entry_batch_text(self->batch, field, rows[i]);
        if ((cell.data == plain.data && cell.size == plain.size) || text_is_plain_letters(cell))
            plain = cell;
        else if (!store_value(self, field, rows[i], unescape(self, cell)))
            return;
    }
}

bool splitter_take_kept_fields(record_splitter *self, list_block *block, const list_settings *settings,
                               entry_batch *batch, tilesift_error *error) {
    const field_places *kept = &block->layout.kept;
    self->block = block;
    self->settings = settings;
    self->batch = batch;
    if (self->fields == NULL &&
        (self->fields = aligned_alloc(CACHE_LINE, MAX(kept->count, 1) * sizeof(text_spans))) == NULL)
        return error_memory(error);
    batch->fields = self->fields;
    batch->field_slots = kept->slot_of;
    batch->is_in_semicolon_table = block->layout.reading.separator == ';';
    batch->has_own_numbers = reading_has_own_numbers(&block->layout.reading);
    /* A batch that has waited may lie past a fault that an earlier one has since met. */
    if (block->stop != NULL && batch->bytes.data > block->stop)
        batch->count = batch->selected.count = 0;
    bool is_plain[MAX_KEPT_FIELDS] = {0};
    (block->layout.format->take_fields != NULL ? block->layout.format->take_fields
                                               : take_lone_field)(self, is_plain);
    for (size_t slot = 0; slot < kept->count; slot++) {
        uint16_t rows[BATCH_ENTRIES];
        text_spans *field = &batch->fields[slot];
        drop_rows_past_fault(batch);
        size_t count =
            is_plain[slot] ? 0 : ISA_CHOOSE(scanner, settings->isa)->find_unusual(batch, field, rows);
        clean_cells(self, field, rows, count);
    }
    drop_rows_past_fault(batch);
    return splitter_check(self, error);
}

bool splitter_check(const record_splitter *self, tilesift_error *error) {
    return (self->batch == NULL || buffer_check(&self->batch->cleaned, error)) &&
           buffer_check(&self->unescaped, error) && buffer_check(&self->repaired, error) &&
           buffer_check(&self->inner_ends, error) && list_block_check(self->block, error);
}

void splitter_free(record_splitter *self) {
    extract_release(self);
    free(self->fields);
    buffer_free(&self->inner_ends);
    buffer_free(&self->unescaped);
    buffer_free(&self->repaired);
}
