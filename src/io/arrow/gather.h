/* Copies chosen cells of some Arrow arrays of one type, which may be any, into a new array of that type. */
#pragma once

#include "core/base/buffer.h"
#include "io/arrow/arrow_cell.h"

typedef struct {
    size_t source;
    size_t place; /* as a cell has it */
} cell_pick;

/* It has a child for each of its type's. Zeroed, it can be freed. */
typedef struct gatherer {
    const arrow_type *type;
    const struct ArrowArray **sources;
    size_t source_count;
    struct gatherer *children;

    /* Each source may have a dictionary of its own. They are merged at the first use. */
    struct ArrowArray dictionary;
    size_t *first_codes; /* by source, among the next */
    buffer codes;        /* size_t: where each of their values is in the merged one */
} gatherer;

/* It borrows the type and the arrays. Returns false if memory ran out. */
bool gatherer_init(gatherer *self, const arrow_type *type, const struct ArrowArray *const *sources,
                   size_t count);
void gatherer_free(gatherer *self);

/* `out` borrows nothing. After a failure, it must be released if it can be. */
bool gatherer_take(gatherer *self, const cell_pick *picks, size_t count, struct ArrowArray *out,
                   tilesift_error *error);
