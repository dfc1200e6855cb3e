#include "reader/model/splitter.h"

#include "core/base/number.h"
#include "reader/model/format.h"

tilesift_error *splitter_stop(record_splitter *self, size_t row, const char *place) {
    list_block *block = self->block;
    block->tally.lines =
        block->layout.format->parser != NULL
            ? splitter_indexed_row(self, row)->line
            : (uint32_t)text_count_line_ends(text_between(chunk_text(&block->text).data, place));
    block->stop = place;
    block->fault_line = 0;
    self->batch->count = row;
    return &block->fault;
}

void splitter_refuse_field(record_splitter *self, size_t row, text name, text value) {
    tilesift_error *error = splitter_stop(self, row, value.data);
    if (self->settings->is_side_list) {
        error_fill(error, TILESIFT_BAD_INPUT, JOIN_LACKS_FIELD, TEXT_SHOWN(name));
        return;
    }
    offer_examples examples = {0};
    examples_add(&examples, value);
    offers_ask(error,
               "--keep all has no column for field '%.*s', which the first rows lack; name the fields "
               "in place of all, or keep this one too.",
               TEXT_SHOWN(name));
    offers_add_option(error, "--keep", name, &examples);
}

void splitter_refuse_column(record_splitter *self, size_t row, size_t column, text value) {
    char digits[NUMBER_MAX_DIGITS];
    splitter_refuse_field(self, row, (text){digits, number_print(column + 1, digits)}, value);
}

bool splitter_skips_line(record_splitter *self, text line) {
    line = text_trim(line);
    if (self->settings->keep_comments || !text_starts_with(line, "#"))
        return splitter_layout(self)->reading.is_fenced && line_is_fence(line);
    self->block->tally.bare_comments += line.size > 1 && line.data[1] != '#' && line.data[1] != '-' &&
                                        !text_contains(line, ' ') && !text_contains(line, '\t');
    return true;
}

void splitter_remember(const record_splitter *self, text_spans *copy) {
    if (self->settings->kept == NULL)
        return;
    memcpy(copy->start, self->batch->words.start, self->batch->count * sizeof *copy->start);
    memcpy(copy->end, self->batch->words.end, self->batch->count * sizeof *copy->end);
}

text splitter_unescape(record_splitter *self, text value, const char *escape) {
    self->unescaped.size = 0;
    if (!text_contains(value, escape[0]) || !buffer_reserve(&self->unescaped, value.size))
        return value;
    char *to = self->unescaped.data;
    for (size_t i = 0; i < value.size; i++) {
        i += value.data[i] == escape[0] && i + 1 < value.size && value.data[i + 1] == escape[1];
        *to++ = value.data[i];
    }
    return text_between(self->unescaped.data, to);
}

bool splitter_cells_have_text(const record_splitter *self, size_t row) {
    text record = splitter_indexed_record(self, row);
    return text_next_token(&record, " \t\r\n", &(text){0});
}

void splitter_take_cells(record_splitter *self, bool *is_plain) {
    (void)is_plain;
    const field_places *kept = &splitter_layout(self)->kept;
    entry_batch *batch = self->batch;
    for (size_t i = 0; i < batch->selected.count; i++) {
        size_t row = batch->selected.rows[i];
        const indexed_row *cells = splitter_indexed_row(self, row);
        for (size_t slot = 0; slot < kept->count; slot++)
            entry_batch_set_text(batch, &batch->fields[slot], row,
                                 list_block_cell(self->block, cells, kept->numbers[slot]));
        for (size_t column = kept->first_unkept;
             row < batch->count && column < list_block_cell_count(self->block, cells); column++)
            if (text_trim(list_block_cell(self->block, cells, column)).size > 0)
                splitter_refuse_column(self, row, column, list_block_cell(self->block, cells, column));
    }
}
