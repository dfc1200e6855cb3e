#include "lists/slice.h"

#include "lists/fields.h"
#include "lists/scan.h"
#include "tables/record.h"

static const scanner *const scanners[ISA_COUNT] = ISA_VARIANTS(scanner);

void slice_begin(slice *self, list_block *block, const list_settings *settings) {
    self->block = block;
    self->settings = settings;
    self->bytes = text_first(chunk_text(&block->text), 0);
    enum { SAMPLE = 256 };
    self->line_ends =
        text_contains(text_first(chunk_text(&block->text), SAMPLE), '\r') ? LINE_ENDS_CRLF : LINE_ENDS_LF;
    block->tally = (block_tally){0};
}

void slice_fail_at(slice *self, const char *record) {
    self->bytes = text_between(self->bytes.data, record);
    list_block_cut(self->block, record);
    error_fill(&self->block->fault, TILESIFT_BAD_INPUT, "%s",
               self->block->layout.separator ? LIST_LONG_RECORD : LIST_LONG_LINE);
}

static void enforce_line_limit(slice *self) {
    for (size_t i = 0; self->bytes.size > LIST_LINE_LIMIT && i < self->count; i++) {
        if (self->end[i] - self->start[i] > LIST_LINE_LIMIT) {
            self->count = i;
            slice_fail_at(self, self->bytes.data + self->start[i]);
        }
    }
}

/* Returns how many lines the entries came from. */
static uint32_t select_entries(slice *self, text rest) {
    layout_kind kind = self->block->layout.kind;
    if (kind == LAYOUT_TABLE && text_contains(self->bytes, '"'))
        return fields_split_records(self, rest);
    enforce_line_limit(self);
    if (kind == LAYOUT_TABLE)
        scanners[self->settings->isa]->select_column(self);
    else if (kind == LAYOUT_SPACES)
        scanners[self->settings->isa]->select_spaced(self);
    else if (kind == LAYOUT_HUNSPELL)
        fields_select_hunspell(self);
    else if (kind != LAYOUT_LINES)
        fields_unquote(self);
    return (uint32_t)self->count;
}

bool slice_next(slice *self) {
    text rest = text_between(text_end(self->bytes), buffer_end(&self->block->text.bytes));
    if (rest.size == 0)
        return false;
    self->refined.size = 0;
    self->first_line = self->block->tally.lines + 1;
    for (uint32_t i = 0; !self->lines_in_step && i < SLICE_ENTRIES; i++)
        self->line[i] = i;
    self->lines_in_step = true;
    scanners[self->settings->isa]->split_lines(self, rest);
    self->block->tally.lines += select_entries(self, rest);
    return true;
}

text entry_clean(text entry, const code_page *fallback, buffer *decoded) {
    entry = text_trim(entry);
    decoded->size = 0;
    if (fallback == NULL || text_is_utf8(entry))
        return entry;
    code_page_decode(fallback, entry, decoded);
    return text_trim(buffer_text(decoded));
}

bool slice_refine(slice *self, size_t index) {
    const list_layout *layout = &self->block->layout;
    text entry = slice_entry(self, index);
    self->unescaped.size = 0;
    if (fields_unescape(self, entry, &self->unescaped))
        entry = buffer_text(&self->unescaped);
    entry = entry_clean(entry, self->settings->fallback, &self->decoded);
    /* The other layouts have dropped their comments already, and a field may start with #. */
    bool comment =
        layout->kind == LAYOUT_LINES && text_starts_with(entry, "#") && !self->settings->keep_comments;
    if (entry.size == 0 || comment || (layout->fenced && line_is_fence(entry))) {
        if (entry.size == 0 && fields_row_has_text(self, index))
            slice_doubt(self, index, WARNING_NO_ENTRY);
        self->block->tally.skipped++;
        return false;
    }
    if (self->decoded.size > 0)
        slice_doubt(self, index, WARNING_ENCODING);
    self->start[index] = (uint32_t)self->refined.size | SLICE_REFINED;
    buffer_append_text(&self->refined, entry);
    self->end[index] = (uint32_t)self->refined.size;
    return !self->refined.failed;
}

bool slice_check(const slice *self, tilesift_error *error) {
    return buffer_check(&self->refined, error) && buffer_check(&self->unescaped, error) &&
           buffer_check(&self->decoded, error);
}

void slice_free(slice *self) {
    buffer_free(&self->refined);
    buffer_free(&self->unescaped);
    buffer_free(&self->decoded);
}
