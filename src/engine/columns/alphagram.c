/* An entry's tiles in the set's order. */
#include "engine/columns/table.h"
#include "tiles/batch/alphagrams.h"

static bool compute(const row_window *window, column_values *values) {
    return ISA_CHOOSE(alphagram_maker, window->scorer->isa)
        ->make(window->batch->keys, window->rows, window->count, values->keys, &values->storage);
}

const column alphagram_column = {
    .name = "alphagram", .type = COLUMN_TILES, .needs = NEEDS_KEYS, .compute = compute};
