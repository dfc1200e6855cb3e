/* The state of a run, shared by its plan and its stages. */
#pragma once

#include "engine/check/problems.h"
#include "engine/lexicon/lookups.h"
#include "engine/run/score_run.h"
#include "engine/run/summing.h"
#include "engine/select/conditions.h"
#include "engine/select/filters.h"
#include "engine/shards/shard.h"
#include "engine/sort/sorter.h"
#include "engine/writers/arrow_writer.h"
#include "io/arrow/batch_stream.h"
#include "reader/walk/walk.h"

/* What travels through the pipeline in one slot. */
typedef struct {
    list_block *block; /* the walk's */
    /* With --unique, and in `check`, the block's batches wait here while their keys are looked up. */
    buffer batches; /* entry_batch *, of which batch_count are in use */
    size_t batch_count;
    key_list keys;
    block_context checking;
    sink_block rows;
    record_batch *records; /* in their place, if the run makes batches and does not sort */
    sorted_block sorted;
    summing_job summed;
    uint64_t row_count;
    uint64_t rejected;
} run_job;

typedef struct {
    record_splitter *splitter; /* the walk's */
    entry_batch batch;
    scorer_space scoring;
    key_list keys;
    lexicon_lookups *lookups; /* NULL unless there is a lexicon */
    condition_space testing;
    tile_key alphagrams[BATCH_CAPACITY]; /* by row, for --unique-by */
    problem_space checking;
    row_writer_space writing;
    block_rows sorting;
} run_worker;

typedef struct {
    /* Fixed during the run. */
    const score_request *request;
    enum { TASK_SCORE, TASK_CHECK, TASK_DIFF } task;
    bool makes_batches;             /* for Arrow, in place of a report's text */
    tilesift_batch_options options; /* no array is NULL */
    monitor monitor;
    unsigned threads;
    shard part;
    dom_value *identity;
    buffer report_path;
    list_settings settings;
    list_settings side_settings; /* for the lists that options name */
    containers_met side_containers;
    reader_plan reading;
    kept_fields kept;
    column_catalog columns;
    filter_set filters;
    conditions conditions;
    lexicon_index lexicon;
    word_set *editions[2]; /* of `diff`: the new list, and the old */
    row_writer writer;
    arrow_writer arrow;
    sort_plan sorting; /* with no columns if the report is in input order */
    unsigned needs;
    run_job *jobs;
    run_worker *workers;

    /* Each belongs to one ordered stage. */
    list_reader reader;
    bool has_read_all;
    word_set *seen;        /* NULL unless repeats are looked for */
    word_set *seen_in_old; /* of `diff`, where each list has its own first entries */
    problem_finder problems;
    list_walk walk;
    sorter *sorter; /* NULL unless a report is sorted */
    sink *report;
    batch_stream *stream;
    summing summaries;
    uint64_t rows;
    uint64_t rejected;
    uint64_t bytes_done;
    uint64_t bytes_total; /* 0 if unknown */
} score_run;

static inline bool score_run_is_sorted(const score_run *self) {
    return self->options.sort != NULL || self->options.top >= 0 || self->task == TASK_DIFF;
}

/* `self` starts with its request and its task. The plan checks the options and finds the columns. It opens no
 * output, and reads no more than the headings of kept fields. */
bool score_run_plan(score_run *self, tilesift_error *error);
/* All the rest of the run. */
bool score_run_work(score_run *self, tilesift_error *error);
/* Steps of those two. */
bool score_run_check_paths(score_run *self, tilesift_error *error);
bool score_run_prepare(score_run *self, tilesift_error *error);
bool score_run_first_pass(score_run *self, tilesift_error *error);
void score_run_release(score_run *self);
