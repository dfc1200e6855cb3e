#include "reader/lists/splitter.h"

#include "io/tables/record.h"
#include "reader/lists/extract.h"
#include "reader/lists/fields.h"
#include "reader/lists/repeated_headers.h"

void splitter_begin(record_splitter *self, list_block *block, const list_settings *settings) {
    enum { SAMPLE = 256 };
    self->block = block;
    self->settings = settings;
    self->next = chunk_text(&block->text).data;
    self->line_ends =
        text_contains(text_first(chunk_text(&block->text), SAMPLE), '\r') ? LINE_ENDS_CRLF : LINE_ENDS_LF;
    block->tally = (block_tally){0};
}

/* Returns the lines that are left. */
static uint32_t enforce_line_limit(record_splitter *self) {
    entry_batch *batch = self->batch;
    for (size_t row = 0; batch->bytes.size > LIST_LINE_LIMIT && row < batch->count; row++) {
        if (entry_batch_word(batch, row).size > LIST_LINE_LIMIT) {
            batch->count = row;
            splitter_fail_at(self, entry_batch_word(batch, row).data);
        }
    }
    return (uint32_t)batch->count;
}

/* The kernel would defer each of them, which costs several times what a word does. */
static void drop_empty_lines(record_splitter *self) {
    entry_batch *batch = self->batch;
    size_t kept = 0;
    for (uint32_t row = 0, count = (uint32_t)batch->count; row < count; row++) {
        uint32_t start = batch->words.start[row];
        uint32_t end = batch->words.end[row];
        batch->words.start[kept] = start;
        batch->words.end[kept] = end;
        batch->line[kept] = row;
        kept += start != end;
    }
    self->block->tally.skipped += (uint32_t)(batch->count - kept);
    batch->count = kept;
    batch->has_line_numbers = true;
}

static void remember_spans(const record_splitter *self, text_spans *copy) {
    if (self->settings->kept == NULL)
        return;
    memcpy(copy->start, self->batch->words.start, self->batch->count * sizeof *copy->start);
    memcpy(copy->end, self->batch->words.end, self->batch->count * sizeof *copy->end);
}

/* Narrows the lines to their entries, and returns how many lines those came from. */
static uint32_t select_entries(record_splitter *self, const scanner *scan, text rest) {
    layout_kind kind = self->block->layout.kind;
    self->batch->has_quoted_rows = kind == LAYOUT_TABLE && text_contains(self->batch->bytes, '"');
    uint32_t lines =
        self->batch->has_quoted_rows ? fields_split_records(self, rest) : enforce_line_limit(self);
    self->batch->has_line_numbers = self->batch->has_quoted_rows;
    if (self->empty_lines_are_common && !self->batch->has_quoted_rows)
        drop_empty_lines(self);
    remember_spans(self, &self->batch->records);
    repeated_headers_drop(self);
    if (self->batch->has_quoted_rows)
        fields_select_quoted_column(self);
    else if (kind == LAYOUT_TABLE)
        scan->select_column(self);
    else if (kind == LAYOUT_SPACES)
        scan->select_spaced(self);
    else if (kind == LAYOUT_HUNSPELL)
        fields_select_hunspell(self);
    else if (kind == LAYOUT_EXTRACTED)
        extract_entries(self);
    else if (kind != LAYOUT_LINES)
        fields_unquote(self);
    return lines;
}

bool splitter_next(record_splitter *self, entry_batch *batch) {
    const scanner *scan = ISA_CHOOSE(scanner, self->settings->isa);
    text rest = text_between(self->next, buffer_end(&self->block->text.bytes));
    if (rest.size == 0)
        return false;
    const block_tally *tally = &self->block->tally;
    if (tally->lines > 0)
        self->empty_lines_are_common = tally->skipped > tally->lines / 16;
    self->batch = batch;
    batch->cleaned.size = 0;
    batch->file = self->block->name;
    batch->file_number = self->block->file;
    batch->lines_before = self->block->lines_before;
    batch->first_line = self->block->tally.lines + 1;
    scan->split_lines(self, rest);
    self->block->tally.lines += select_entries(self, scan, rest);
    remember_spans(self, &self->batch->raw_words);
    self->next = text_end(batch->bytes);
    return true;
}

bool splitter_clean_entry(record_splitter *self, size_t row) {
    const list_layout *layout = &self->block->layout;
    text entry = entry_batch_word(self->batch, row);
    self->unescaped.size = 0;
    if (fields_unescape(self, entry, &self->unescaped))
        entry = buffer_text(&self->unescaped);
    entry = text_trim(entry);
    /* The other layouts have dropped their comments already, and a field may start with #. */
    bool comment =
        layout->kind == LAYOUT_LINES && text_starts_with(entry, "#") && !self->settings->keep_comments;
    bool is_skipped = comment || (layout->fenced && line_is_fence(entry));
    if (!is_skipped)
        entry = splitter_trim_and_decode(self, row, entry);
    if (entry.size == 0 || is_skipped) {
        if (entry.size == 0 && fields_row_has_text(self, row))
            splitter_warn(self, row, WARNING_NO_ENTRY);
        self->block->tally.skipped++;
        return false;
    }
    return entry_batch_set_cleaned(self->batch, &self->batch->words, row, entry);
}

bool splitter_check(const record_splitter *self, tilesift_error *error) {
    return buffer_check(&self->batch->cleaned, error) && buffer_check(&self->unescaped, error) &&
           buffer_check(&self->decoded, error);
}

void splitter_free(record_splitter *self) {
    extract_release(self);
    free(self->fields);
    buffer_free(&self->unescaped);
    buffer_free(&self->decoded);
}
