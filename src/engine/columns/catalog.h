/* The columns of one run: the built-in ones and the fields of its lists, by the names that options give them.
 */
#pragma once

#include "engine/columns/table.h"
#include "reader/split/kept_fields.h"

enum { MAX_NAMED_COLUMNS = 64 };

typedef struct {
    const column *column;
    const char *heading;
} report_column;

/* Zeroed, it is empty. The first group of members may be set before catalog_init. */
typedef struct {
    const kept_fields *joined; /* for each list of --join */
    size_t join_count;
    decimal_mark mark;
    decimal_mark list_mark; /* for the joined lists; with MARK_UNKNOWN they follow the input */
    own_columns *own;       /* for the reader of the input; may be NULL */
    bool shows_each_once;   /* even if it is named twice, as an object has each key once */

    const kept_fields *kept;
    const column *leading; /* one of the command's own; may be NULL */
    column *fields;        /* the input's, and then those of each joined list */
    size_t field_count;
    const column *weight; /* NULL without --weight */
    report_column *shown; /* in the report's order */
    size_t shown_count;
    arena headings;
} column_catalog;

/* `names` is --columns, and may be NULL. Unless it places them, `leading` comes before, and the kept fields
 * after. */
bool catalog_init(column_catalog *self, const char *names, const column *leading, const kept_fields *kept,
                  tilesift_error *error);
void catalog_free(column_catalog *self);

/* Each is NULL if none has that name. */
const column *built_in_column_named(text name);
const column *catalog_find(const column_catalog *self, text name);
/* The same, but they fail with an error that calls the name an unknown `kind`. The second takes only fields.
 */
bool catalog_choose(const column_catalog *self, text name, const char *kind, const column **found,
                    tilesift_error *error);
bool catalog_choose_field(const column_catalog *self, text name, const char *kind, column **found,
                          tilesift_error *error);
/* Adds to a field's `uses`. Any other column is left alone. */
void catalog_note_use(const column_catalog *self, const column *used, unsigned uses);
/* Whether a cell of the input can be at fault, by those uses. */
bool catalog_checks_input(const column_catalog *self);
/* A field may have the name of `found`, which `option` has named. If it is the input's, the reader warns as
 * it meets the heading. */
void catalog_warn_if_shadowed(const column_catalog *self, const column *found, const char *option);
