/* The columns of one run: the built-in ones and the kept fields, by the names that options give them. */
#pragma once

#include "engine/columns/table.h"
#include "reader/split/kept_fields.h"

enum { MAX_NAMED_COLUMNS = 64 };

typedef struct {
    const column *column;
    const char *heading;
} report_column;

/* Zeroed, it is empty. */
typedef struct {
    const kept_fields *kept;
    const column *leading; /* one of the command's own; may be NULL */
    column *fields;
    size_t field_count;
    report_column *shown; /* in the report's order */
    size_t shown_count;
    arena headings;
} column_catalog;

/* `names` is --columns, and may be NULL. Unless it places them, `leading` comes before, and the kept fields
 * after. */
bool catalog_init(column_catalog *self, const char *names, const column *leading, const kept_fields *kept,
                  tilesift_error *error);
void catalog_free(column_catalog *self);

/* NULL if no column has that name. */
const column *catalog_find(const column_catalog *self, text name);
/* The same, but it fails with an error that calls the name an unknown `kind`. */
bool catalog_choose(const column_catalog *self, text name, const char *kind, const column **found,
                    tilesift_error *error);
/* A kept field may be shown under the name of a column that is not. `found` is what `option` has named. */
void catalog_warn_if_shadowed(const column_catalog *self, const column *found, const char *option);
