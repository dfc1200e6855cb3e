/* The "report" of a partial report's header: what its records are, and how the whole report looks. */
#pragma once

#include "engine/writers/row_form.h"
#include "io/json/json.h"

/* Zeroed, it can be freed. */
typedef struct {
    bool is_sorted;
    bool is_unique; /* each record's rows then start with a spelling */
    bool is_grouped;
    size_t limit; /* SIZE_MAX without --top */
    bool has_own_delimiter;
    row_form form;
} partial_shape;

/* `form` is that of the report, or with --by of the groups. NULL if memory ran out. */
dom_value *partial_shape_describe(const tilesift_batch_options *options, const row_form *form);
/* `name` is the file's. The caller frees self->form, also after a failure. */
bool partial_shape_read(partial_shape *self, const dom_value *described, const char *name,
                        tilesift_error *error);
/* What two descriptions differ in, for a message; NULL if they are alike. */
const char *partial_shape_difference(const dom_value *first, const dom_value *second);
/* Refuses an output whose name asks for another form than the rows have. */
bool partial_shape_check_output(const partial_shape *self, const char *path, tilesift_error *error);
