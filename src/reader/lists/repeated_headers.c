#include "reader/lists/repeated_headers.h"

#include "reader/lists/scan.h"

static void check_row(record_splitter *self, size_t row) {
    const list_layout *layout = &self->block->layout;
    text record = entry_batch_word(self->batch, row);
    header_hash own = header_hash_of(record, layout->separator);
    if (own.in_any_order != layout->header.in_any_order)
        return;
    if (own.in_order == layout->header.in_order)
        splitter_blank_out(self, record);
    else
        splitter_warn(self, row, WARNING_REORDERED_HEADER);
}

void repeated_headers_drop(record_splitter *self) {
    const header_hash *header = &self->block->layout.header;
    const entry_batch *batch = self->batch;
    const scanner *scan = ISA_CHOOSE(scanner, self->settings->isa);
    for (size_t row = 0; header->headings >= 2 && row < batch->count; row++) {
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
