/* Finding the cells that are not what their field's uses need, so that later steps can trust the rest. */
#pragma once

#include "engine/columns/catalog.h"
#include "engine/fields/row_fault.h"

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    column_values values;
    cells text;
} field_space;

typedef struct {
    const tilesift_scorer *scorer;
    const column_catalog *columns;
    size_t join;   /* whose fields are checked */
    unsigned uses; /* for which */
} field_check;

/* Ends the selection before the block's first fault. Fails only if memory ran out. */
bool fields_check(field_check self, entry_batch *batch, field_space *space, row_fault *fault,
                  tilesift_error *error);
/* Fills the error for a cell that is no good as a weight. */
void field_refuse_weight(const column *field, text cell, decimal_mark mark, tilesift_error *error);
