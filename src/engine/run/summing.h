/* A run's part in making summaries: its outputs, what each thread counts, and the totals. */
#pragma once

#include "engine/columns/catalog.h"
#include "engine/shards/shard.h"
#include "engine/summary/groups.h"
#include "engine/summary/summary_files.h"
#include "engine/summary/tally.h"
#include "engine/summary/weights.h"

/* What a block adds, in input order. Zeroed, it is ready. */
typedef struct {
    best_words best;
    block_groups groups;
    weighted_totals weighed;
} summing_job;

/* Zeroed, it makes no summary and can be released. */
typedef struct {
    const tilesift_scorer *scorer;
    summary_files files;
    buffer paths[SUMMARY_FORMS]; /* with {shard} filled in */
    const char *by;
    const column *weight; /* may be NULL */
    bool counts_verdicts; /* and bad characters */
    bool counts_tiles;
    tally **tallies; /* for each thread */
    unsigned threads;
    grouping *groups; /* NULL without --by */
    weighted_totals weighed;
    summary total;
    atomic_uint best_floor; /* workers may read an old value, which only lets more words through */
} summing;

/* Checks the options, and chooses the outputs. Before it, one of the tables may be marked as streamed. */
bool summing_choose(summing *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                    shard part, tilesift_error *error);
/* Once the columns are known. Adds what it needs of a batch to *needs. */
bool summing_prepare(summing *self, const column_catalog *columns, unsigned threads, unsigned *needs,
                     tilesift_error *error);
void summing_release(summing *self);

void summing_job_clear(summing_job *job);
void summing_job_free(summing_job *job);

/* Counts the selected rows, on any thread, up to any whose weight is no good. */
bool summing_add_batch(const summing *self, unsigned worker, entry_batch *batch, field_space *space,
                       summing_job *job, row_fault *fault, tilesift_error *error);
/* On the same thread, after a block's last batch. */
bool summing_end_block(const summing *self, const pipeline_job *job, summing_job *summed,
                       tilesift_error *error);
/* In input order. */
bool summing_add_block(summing *self, const list_block *block, const summing_job *job, tilesift_error *error);
/* Writes the outputs, but does not commit them. */
bool summing_write(summing *self, const summary_context *context, tilesift_error *error);
