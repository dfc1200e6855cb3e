/* Rows that put a table's reading in doubt, wherever they are. */
#include "core/base/hash.h"
#include "core/base/utf8.h"
#include "reader/lines/scan.h"
#include "reader/table/table.h"

header_hash header_hash_of(text record, char separator) {
    header_hash self = {0};
    /* A later file's byte-order mark would hide a quote. */
    record = text_from(record, text_starts_with(record, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    field_end ending = FIELD_SEPARATED;
    for (uint64_t column = 1; ending == FIELD_SEPARATED; column++) {
        field taken;
        ending = field_next(&record, separator, &taken);
        text cell = text_trim(taken.content);
        if (cell.size == 0)
            continue;
        uint64_t hash = hash_mix(hash_add(HASH_START, cell));
        self.in_any_order += hash;
        self.in_order += hash_mix(hash + column);
        self.headings++;
        cell = text_first(cell, sizeof self.longest);
        if (cell.size > self.longest_size) {
            memcpy(self.longest, cell.data, cell.size);
            self.longest_size = cell.size;
        }
    }
    return self;
}

/* With --skip, no row is a header. */
static reading reading_of_rows(const list_layout *layout) {
    reading offered = READING_UNDECIDED;
    offered.skip = (int64_t)layout->rows_above;
    reading_set_column(&offered, layout->column);
    return offered;
}

static void check_row(record_splitter *self, size_t row) {
    const list_layout *layout = splitter_layout(self);
    text record = entry_batch_word(self->batch, row);
    header_hash own = header_hash_of(record, layout->reading.separator);
    if (own.in_any_order != layout->header.in_any_order)
        return;
    if (own.in_order == layout->header.in_order) {
        char *bytes = self->block->text.bytes.data;
        memset(bytes + (record.data - bytes), ' ', record.size);
    } else if (layout->is_chosen) {
        reading offered = reading_of_rows(layout);
        tilesift_error *error = splitter_stop(self, row, record.data);
        offers_ask(error,
                   "this row has the headings in another order. If files were joined, name each on its "
                   "own; if it is a row like the others, say where the words are.");
        offers_add(error, self->settings, &offered, &layout->examples);
    }
}

void table_check_headers(record_splitter *self) {
    const header_hash *header = &splitter_layout(self)->header;
    const entry_batch *batch = self->batch;
    const scanner *scan = ISA_CHOOSE(scanner, self->settings->isa);
    for (size_t row = 0; row < batch->count; row++) {
        size_t start = batch->words.start[row];
        size_t found = start + scan->find_text(text_from(batch->bytes, start),
                                               (text){header->longest, header->longest_size});
        if (found >= batch->bytes.size)
            return;
        for (size_t step = BATCH_ENTRIES / 2; step > 0; step /= 2)
            row += row + step < batch->count && batch->words.start[row + step] <= found ? step : 0;
        check_row(self, row);
    }
}

/* A program that quotes a field with quotes in it doubles them. */
static bool has_plain_quoted_lines(text record, char separator) {
    for (field_end ending = FIELD_SEPARATED; ending == FIELD_SEPARATED;) {
        field taken;
        ending = field_next(&record, separator, &taken);
        if (text_count_line_ends(taken.content) > 0)
            return !text_contains(taken.content, '"');
    }
    return false;
}

/* Without its quotes, would most of the lines that it takes in be rows? A comma in prose has a space after
 * it. */
static bool takes_in_rows(const list_layout *layout, text record) {
    if (!has_plain_quoted_lines(record, layout->reading.separator))
        return false;
    size_t lines = 0;
    size_t rows = 0;
    for (text line; text_next_line(&record, &line);) {
        size_t width = 1;
        for (const char *at = line.data; at < text_end(line); at++)
            width += *at == layout->reading.separator && (at[1] != ' ' || layout->is_padded);
        bool is_row = layout->width > 1 ? width == layout->width : !text_contains(text_trim(line), ' ');
        if (lines == 0 && width < layout->width)
            return false;
        rows += lines > 0 && is_row && text_trim(line).size > 0;
        lines += text_trim(line).size > 0;
    }
    return rows * 2 > lines - 1;
}

void table_offer_quotes_as_text(const list_block *block, const list_settings *settings,
                                tilesift_error *error) {
    const list_layout *layout = &block->layout;
    if (!table_may_offer_pattern(layout, settings))
        return;
    reading offered = READING_UNDECIDED;
    buffer pattern = {0};
    char mark = (char)(layout->reading.separator == '\t' ? 't' : layout->reading.separator);
    buffer_printf(&pattern, "^(?:[^\\%c]*\\%c){%zu}(?|\"([^\\%c]*)\"|([^\\%c]*))", mark, mark, layout->column,
                  mark, mark);
    reading_set_pattern(&offered, buffer_text(&pattern));
    buffer_free(&pattern);
    offered.skip = (int64_t)layout->rows_above;
    offer_examples examples = block->starts_list ? (offer_examples){0} : layout->examples;
    text rest = chunk_text(&block->text);
    for (text line, cell; examples.count < EXAMPLE_COUNT && text_next_line(&rest, &line);)
        for (size_t column = 0; text_next_item(&line, layout->reading.separator, &cell); column++)
            if (column == layout->column)
                examples_add(&examples, text_trim(cell));
    offers_add(error, settings, &offered, &examples);
}

void table_check_quotes(record_splitter *self) {
    const list_layout *layout = splitter_layout(self);
    const entry_batch *batch = self->batch;
    for (size_t row = 0; row < batch->count; row++) {
        text record = entry_batch_word(batch, row);
        if (batch->line[row + 1] == batch->line[row] + 1 || !takes_in_rows(layout, record))
            continue;
        tilesift_error *error = splitter_stop(self, row, record.data);
        reading quoted = {.format = FORMAT_CSV, .skip = -1, .skip_last = -1};
        offers_ask(
            error,
            "a quoted field takes in lines that look like rows. Remove the quote if it is a stray one; "
            "%sformat csv says that it is meant.",
            list_option_prefix(self->settings));
        table_offer_quotes_as_text(self->block, self->settings, error);
        offers_add(error, self->settings, &quoted, &layout->examples);
    }
}
