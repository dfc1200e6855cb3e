/* --by: the counts and scores of the entries that have each value of a column, or each mix of values of
 * several.
 *
 * A block's entries are grouped on any thread, and its groups then join the run's in input order. So the run
 * holds each value once however many threads it has, and values that sort alike keep the order of the input.
 *
 * The small numbers of a single column skip the grouping, and index an array. */
#pragma once

#include "core/base/text_set.h"
#include "engine/columns/catalog.h"
#include "engine/writers/report_output.h"

typedef struct grouping grouping;

/* Zeroed, it is empty. */
typedef struct {
    text_set values; /* as they are shown, with CELL_END between them; each with its figures */
    buffer sort_keys;
    buffer hashes; /* a block's: a text_set_key for each value, with its offset as `end` */
} group_table;

void group_table_clear(group_table *self);
void group_table_free(group_table *self);

/* `names` is --by. Adds its columns to `form`, and what it needs of a batch to *needs. The caller frees
 * *made, even if this fails. */
bool grouping_new(const tilesift_scorer *scorer, const column_catalog *columns, const char *names,
                  unsigned threads, row_form *form, unsigned *needs, grouping **made, tilesift_error *error);
void grouping_free(grouping *self);

/* Counts the selected rows, on any thread. `weights` has one for each, or is NULL. */
bool grouping_add_batch(const grouping *self, unsigned worker, const entry_batch *batch,
                        const uint64_t *weights, group_table *block, tilesift_error *error);
/* In input order. */
bool grouping_add_block(grouping *self, const group_table *block, tilesift_error *error);
bool grouping_write(const grouping *self, const report_output *out, tilesift_error *error);
