#include "lists/slice.h"

#include "lists/scan.h"

static const scanner *const scanners[ISA_COUNT] = ISA_VARIANTS(scanner);

void slice_begin(slice *self, list_block *block, const list_settings *settings) {
    self->block = block;
    self->settings = settings;
    self->bytes = text_first(chunk_text(&block->text), 0);
    self->has_returns = text_contains(chunk_text(&block->text), '\r');
    block->tally = (block_tally){0};
}

/* Ends the slice and the block before a line that is too long. */
static void enforce_line_limit(slice *self) {
    for (size_t i = 0; i < self->count; i++) {
        if (self->end[i] - self->start[i] > LIST_LINE_LIMIT) {
            self->count = i;
            self->bytes.size = self->start[i];
            self->block->text.bytes.size = (size_t)(text_end(self->bytes) - self->block->text.bytes.data);
            list_block_fail_long_line(self->block);
        }
    }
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
    if (self->bytes.size > LIST_LINE_LIMIT)
        enforce_line_limit(self);
    self->block->tally.lines += (uint32_t)self->count;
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
    block_tally *tally = &self->block->tally;
    text entry = entry_clean(slice_entry(self, index), self->settings->fallback, &self->decoded);
    if (entry.size == 0 || (entry.data[0] == '#' && !self->settings->keep_comments)) {
        tally->skipped++;
        return false;
    }
    if (self->decoded.size > 0 && tally->first_legacy_line == 0)
        tally->first_legacy_line = slice_line(self, index);
    self->start[index] = (uint32_t)self->refined.size | SLICE_REFINED;
    buffer_append_text(&self->refined, entry);
    self->end[index] = (uint32_t)self->refined.size;
    return !self->refined.failed;
}

bool slice_check(const slice *self, tilesift_error *error) {
    return buffer_check(&self->refined, error) && buffer_check(&self->decoded, error);
}

void slice_free(slice *self) {
    buffer_free(&self->refined);
    buffer_free(&self->decoded);
}
