/* --by: the counts and scores of the entries that have each value of a column, or each mix of values of
 * several.
 *
 * A block's entries are grouped on any thread, and its groups then join the run's table in input order. So
 * the run holds each value once however many threads it has. When the table outgrows its memory, or few
 * values come twice, it is poured into a sort, and later blocks go straight there.
 *
 * The small numbers of a single column skip the grouping, and index an array. */
#pragma once

#include "core/base/text_set.h"
#include "core/parallel/pipeline.h"
#include "engine/summary/group_rows.h"

typedef struct grouping grouping;

/* Zeroed, it is empty. */
typedef struct {
    text_set values; /* as they are shown, with CELL_END between them; each with its figures */
    buffer sort_keys;
    buffer hashes; /* a block's: a text_set_key for each value, with its offset as `end` */
} group_table;

/* Zeroed, it is empty. */
typedef struct {
    group_table table;
    sorted_block sorted; /* in its place, once the run sorts */
} block_groups;

void block_groups_clear(block_groups *self);
void block_groups_free(block_groups *self);

/* `names` is --by. Adds its columns to `form`, and what it needs of a batch to *needs. The caller frees
 * *made, even if this fails. */
bool grouping_new(const tilesift_scorer *scorer, const column_catalog *columns, const char *names,
                  unsigned threads, row_form *form, unsigned *needs, grouping **made, tilesift_error *error);
void grouping_free(grouping *self);

/* Before the first block. Of `plan`, the order and the limit are not used. */
bool grouping_start(grouping *self, const sort_plan *plan, tilesift_error *error);

/* Any thread may call these two: the first for the selected rows of each batch of a block, and then the
 * second. `weights` has one for each row, or is NULL. */
bool grouping_add_batch(const grouping *self, unsigned worker, const entry_batch *batch,
                        const uint64_t *weights, block_groups *block, tilesift_error *error);
bool grouping_end_block(const grouping *self, const pipeline_job *job, block_groups *block,
                        tilesift_error *error);
/* In input order. */
bool grouping_add_block(grouping *self, const block_groups *block, tilesift_error *error);
bool grouping_wants_pause(const grouping *self);

/* For a caller that keeps the entries apart, on any thread. It appends a group record for each selected row,
 * even one of no weight, and to `ends` the uint32_t where each ends. Their keys are those of the order. */
bool grouping_append_entries(const grouping *self, unsigned worker, const entry_batch *batch,
                             const uint64_t *weights, buffer *out, buffer *ends, tilesift_error *error);
const sort_order *grouping_order(const grouping *self);

/* The rest run on all threads, so no block may be under way. */
bool grouping_make_room(grouping *self, tilesift_error *error);
/* One of these ends it. The second gives group records in order, among which a value may come again. */
bool grouping_write(grouping *self, const report_output *out, tilesift_error *error);
bool grouping_visit(grouping *self, record_visitor visitor, tilesift_error *error);
