/* Plain lines, and the splitting into lines that other formats start from. */
#include "reader/lines/lines.h"

#include "reader/lines/scan.h"
#include "reader/model/cells.h"

size_t lines_cut(cut_state *state, list_block *block, const list_settings *settings, bool must_index) {
    (void)state, (void)must_index;
    text all = chunk_text(&block->text);
    size_t size = block->ends_list ? all.size : records_whole_size(all, 0);
    /* One more byte may be a CR or a Ctrl-Z. Splitting applies the limit exactly. */
    if (all.size - size > LIST_LINE_LIMIT + 1)
        error_fill(&block->fault, TILESIFT_BAD_INPUT, LIST_LONG_LINE ", or give %sformat words",
                   list_option_prefix(settings));
    return size;
}

/* Gives each row its line, where quoted fields take in some. Returns how many those do. */
static uint32_t number_rows(record_splitter *self) {
    entry_batch *batch = self->batch;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->inner_ends) + self->next_inner_end;
    size_t left = BUFFER_COUNT(uint32_t, &self->inner_ends) - self->next_inner_end;
    uint32_t base = (uint32_t)(batch->bytes.data - chunk_text(&self->block->text).data);
    uint32_t inner = 0;
    for (uint32_t row = 0; row < batch->count; row++) {
        batch->line[row] = row + inner;
        while (inner < left && ends[inner] < base + batch->words.end[row])
            inner++;
    }
    batch->line[batch->count] = (uint32_t)batch->count + inner;
    self->next_inner_end += inner;
    return inner;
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

void lines_split(record_splitter *self, text rest, const char *structure) {
    entry_batch *batch = self->batch;
    block_tally *tally = &self->block->tally;
    if (tally->lines > 0)
        self->empty_lines_are_common = tally->skipped > tally->lines / 16;
    batch->bytes = text_first(rest, ISA_CHOOSE(scanner, self->settings->isa)
                                        ->split_lines(batch, (text){structure, rest.size}, &self->line_ends));
    batch->has_line_numbers = self->inner_ends.size > 0;
    tally->lines += (uint32_t)batch->count + (batch->has_line_numbers ? number_rows(self) : 0);
    for (size_t row = 0; batch->bytes.size > LIST_LINE_LIMIT && row < batch->count; row++) {
        text line = entry_batch_word(batch, row);
        if (line.size > LIST_LINE_LIMIT)
            error_fill(splitter_stop(self, row, line.data), TILESIFT_BAD_INPUT, "%s",
                       splitter_layout(self)->reading.separator != 0 ? LIST_LONG_RECORD : LIST_LONG_LINE);
    }
    if (self->empty_lines_are_common && !batch->has_line_numbers)
        drop_empty_lines(self);
    splitter_remember(self, &batch->records);
}

void headings_add_after_entry(list_headings *headings, const list_layout *layout, const char *name) {
    for (size_t field = 0; field <= layout->column; field++)
        headings_add(headings, text_of(""));
    headings_add(headings, text_of(name));
}

static void split(record_splitter *self, text rest) {
    lines_split(self, rest, rest.data);
}

/* Among the first lines, it would have made this a table. */
static bool refuse_late_number(record_splitter *self, size_t row, text entry) {
    const char *tab = memchr(entry.data, '\t', entry.size);
    if (tab == NULL || !splitter_layout(self)->is_guessed ||
        !cell_is_number(text_trim(text_between(tab, text_end(entry)))))
        return false;
    tilesift_error *error = splitter_stop(self, row, entry.data);
    offers_ask(error,
               "this line has a number after a tab, as the first lines have not; is it part of the entry?");
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        reading offered = {.format = is_whole ? FORMAT_LINES : FORMAT_TSV,
                           .skip = splitter_layout(self)->reading.skip,
                           .skip_last = -1};
        offer_examples examples = {0};
        examples_add(&examples, is_whole ? entry : text_between(entry.data, tab));
        offers_add(error, self->settings, &offered, &examples);
    }
    return true;
}

static bool clean(record_splitter *self, size_t row, text *entry) {
    *entry = text_trim(*entry);
    return entry->size > 0 && !splitter_skips_line(self, *entry) && !refuse_late_number(self, row, *entry);
}

const format lines_format = {.cut = lines_cut, .split = split, .clean = clean};
