/* The columns of one run: the built-in ones and the kept fields, by the names that options give them. */
#pragma once

#include "columns/table.h"
#include "lists/kept_fields.h"

enum { MOST_NAMED_COLUMNS = 64 };

typedef struct {
    const column *column;
    const char *heading;
} report_column;

/* Zeroed, it is empty. */
typedef struct {
    const kept_fields *kept;
    column *fields;
    size_t field_count;
    report_column *shown; /* in the report's order */
    size_t shown_count;
    arena headings;
} column_catalog;

/* `names` is --columns, and may be NULL. The kept fields that it does not place come after. */
bool catalog_init(column_catalog *self, const char *names, const kept_fields *kept, tilesift_error *error);
void catalog_free(column_catalog *self);

/* NULL if no column has that name. */
const column *catalog_find(const column_catalog *self, text name);
/* The same, but it fails with an error that calls the name an unknown `kind`. */
bool catalog_choose(const column_catalog *self, text name, const char *kind, const column **found,
                    tilesift_error *error);
