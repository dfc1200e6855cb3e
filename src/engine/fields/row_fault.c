#include "engine/fields/row_fault.h"

#define LINE_IS_ITEM "(the line is the item's number)"

tilesift_error *row_fault_at(row_fault *self, entry_batch *batch, size_t place) {
    self->line = entry_batch_line(batch, batch->selected.rows[place]);
    batch->selected.count = place;
    return &self->error;
}

void row_fault_narrow(const row_fault *self, entry_batch *batch) {
    selection *selected = &batch->selected;
    while (self->line > 0 && selected->count > 0 &&
           entry_batch_line(batch, selected->rows[selected->count - 1]) >= self->line)
        selected->count--;
}

/* Any other fault of the block comes after all its entries. */
void row_fault_pass_on(row_fault *self, list_block *block) {
    if (self->line == 0)
        return;
    block->fault = self->error;
    if (block->layout.counts_entries && error_has_offers(&self->error))
        error_append_line(&block->fault, LINE_IS_ITEM);
    else if (block->layout.counts_entries)
        error_fill(&block->fault, self->error.status, "%s " LINE_IS_ITEM, self->error.message);
    block->fault_line = block->layout.counts_entries ? block->lines_before + self->line : 0;
    block->tally.lines = self->line - 1;
    self->line = 0;
}
