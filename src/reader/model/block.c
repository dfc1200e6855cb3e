#include "reader/model/block.h"

bool list_block_clear(list_block *self) {
    self->storage.rows.size = self->storage.cell_ends.size = self->next_cell = 0;
    return chunk_reset(&self->text, 0);
}

void list_block_frame(list_block *self) {
    self->text.bytes.data[self->text.begin - 1] = '\n';
    memset(buffer_end(&self->text.bytes), 0, BUFFER_PADDING);
}

void list_block_free(list_block *self) {
    buffer_free(&self->text.bytes);
    buffer_free(&self->storage.member_name);
    buffer_free(&self->storage.rows);
    buffer_free(&self->storage.cell_ends);
    buffer_free(&self->storage.masked);
}

bool list_block_check(const list_block *self, tilesift_error *error) {
    return buffer_check(&self->text.bytes, error) && buffer_check(&self->storage.member_name, error) &&
           buffer_check(&self->storage.rows, error) && buffer_check(&self->storage.cell_ends, error) &&
           buffer_check(&self->storage.masked, error);
}

/* A line end after each cell keeps the kernel from joining two. */
void list_block_add_cell(list_block *self, text value) {
    buffer *bytes = &self->text.bytes;
    if (!buffer_reserve(bytes, value.size + 1))
        return;
    buffer_append_text(bytes, value);
    uint32_t end = (uint32_t)(bytes->size - self->text.begin);
    bytes->data[bytes->size++] = '\n';
    buffer_append(&self->storage.cell_ends, &end, sizeof end);
}

void list_block_end_row(list_block *self, uint64_t line) {
    if (self->next_cell == BUFFER_COUNT(uint32_t, &self->storage.cell_ends))
        list_block_add_cell(self, text_of(""));
    self->text.bytes.failed |= self->storage.cell_ends.failed || self->storage.rows.failed;
    if (self->text.bytes.failed)
        return;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->storage.cell_ends);
    indexed_row row = {.record_start = self->next_cell > 0 ? ends[self->next_cell - 1] + 1 : 0,
                       .record_end = (uint32_t)chunk_text(&self->text).size - 1,
                       .first_cell = (uint32_t)self->next_cell,
                       .line = (uint32_t)(line - 1 - self->lines_above)};
    /* A frame's other cells stay in its table. */
    text entry = list_block_cell(self, &row, self->layout.table != NULL ? 0 : self->layout.column);
    row.start = (uint32_t)(entry.data - chunk_text(&self->text).data);
    row.end = row.start + (uint32_t)entry.size;
    buffer_append(&self->storage.rows, &row, sizeof row);
    self->next_cell = BUFFER_COUNT(uint32_t, &self->storage.cell_ends);
    self->tally.lines = row.line;
}

size_t list_block_cell_count(const list_block *self, const indexed_row *row) {
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->storage.cell_ends) + row->first_cell;
    size_t count = 1;
    while (ends[count - 1] < row->record_end)
        count++;
    return count;
}

text list_block_cell(const list_block *self, const indexed_row *row, size_t column) {
    const char *bytes = chunk_text(&self->text).data;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &self->storage.cell_ends) + row->first_cell;
    if (column >= BUFFER_COUNT(uint32_t, &self->storage.cell_ends) - row->first_cell ||
        ends[column] > row->record_end)
        return (text){bytes + row->record_end, 0};
    return text_between(bytes + (column > 0 ? ends[column - 1] + 1 : row->record_start),
                        bytes + ends[column]);
}

void list_block_copy_row(list_block *self, const list_block *from, const indexed_row *row) {
    for (size_t column = 0, count = list_block_cell_count(from, row); column < count; column++)
        list_block_add_cell(self, list_block_cell(from, row, column));
    list_block_end_row(self, from->lines_above + 1 + row->line);
}
