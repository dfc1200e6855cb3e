/* --where: conditions on the values of any column. */
#pragma once

#include "engine/columns/catalog.h"
#include "engine/writers/tile_cells.h"

/* Zeroed, there are none. */
typedef struct {
    const tilesift_scorer *scorer;
    const tile_printer *tiles;
    struct condition *items;
    size_t count;
    unsigned needs;
    bool needs_fields;
} conditions;

/* One thread's working space. Zeroed, it is ready. */
typedef struct {
    column_values values;
    cells text;
    buffer characters;
} condition_space;

/* `typed` ends in NULL. All is borrowed. */
bool conditions_init(conditions *self, const char *const *typed, const tilesift_scorer *scorer,
                     const column_catalog *catalog, const tile_printer *tiles, tilesift_error *error);
void conditions_free(conditions *self);
void condition_space_free(condition_space *self);

bool conditions_apply(const conditions *self, entry_batch *batch, condition_space *space,
                      tilesift_error *error);
