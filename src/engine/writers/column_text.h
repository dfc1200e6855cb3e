/* The values of any column as text, before it is escaped. */
#pragma once

#include "engine/writers/number_cells.h"
#include "engine/writers/tile_cells.h"

/* Computes a window of the column into `out`. `no_number` is the cell of NUMBER_NONE. Returns false if memory
 * ran out. */
static inline bool column_print(const column *self, const tile_printer *tiles, text no_number,
                                row_window window, column_values *values, cells *out) {
    isa which = window.scorer->isa;
    if (!column_compute(self, window, values, out))
        return false;
    if (self->type == COLUMN_NUMBER)
        return ISA_CHOOSE(number_printer, which)->print(values, window.count, no_number);
    return self->type != COLUMN_TILES || tile_printer_print(tiles, which, values, window.count);
}
