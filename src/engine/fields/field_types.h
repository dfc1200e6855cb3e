/* Whether a field holds integers, reals or text. */
#pragma once

#include "engine/columns/catalog.h"
#include "reader/walk/reader.h"

/* By cell_type; then NULL. */
extern const char *const cell_type_names[];

/* Reads --decimal-mark or its twin. `typed` may be NULL. */
bool decimal_mark_choose(const char *option, const char *typed, decimal_mark *mark, tilesift_error *error);

/* The first type that holds a cell with no loss. */
cell_type cell_type_of(text cell, decimal_mark mark);
/* Whether a cell that is not empty can be written as its field's type. */
bool cell_fits(text cell, decimal_mark mark, const list_field *field);

/* Reads --type, which may be NULL. */
bool field_types_give(column_catalog *columns, const char *typed, tilesift_error *error);
/* Gives a type to the other fields of one list, which is `join` as a field counts them. Its reader has peeked
 * once, and peeks on through the first MiB. */
bool field_types_infer(column_catalog *columns, size_t join, const tilesift_scorer *scorer,
                       list_reader *reader, tilesift_error *error);
