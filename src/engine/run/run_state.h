/* The state of a run, shared by its plan and its stages. */
#pragma once

#include "engine/check/problems.h"
#include "engine/fields/joins.h"
#include "engine/lexicon/lookups.h"
#include "engine/run/score_run.h"
#include "engine/run/summing.h"
#include "engine/select/conditions.h"
#include "engine/select/filters.h"
#include "engine/shards/partial_file.h"
#include "engine/shards/shard.h"
#include "engine/spill/matches.h"
#include "engine/writers/arrow_writer.h"
#include "engine/writers/report_output.h"
#include "io/arrow/batch_stream.h"
#include "reader/walk/walk.h"

/* What travels through the pipeline in one slot. */
typedef struct {
    list_block *block;  /* the walk's */
    uint64_t number;    /* of the block, from 0 */
    size_t rows_before; /* the block's, before the present batch */
    block_notes *notes; /* for each finding */
    row_fault fault;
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

/* One thread's working space for the records of --partial. Zeroed, it is ready. */
typedef struct {
    sort_key_space keys;
    buffer rows;
    buffer row_ends;
    buffer spelling;
    buffer inner;
} partial_space;

typedef struct {
    record_splitter *splitter; /* the walk's */
    entry_batch batch;
    scorer_space scoring;
    key_list keys;
    lexicon_lookups *lookups;             /* NULL unless there is a lexicon */
    const char *(*joined)[BATCH_ENTRIES]; /* NULL without --join */
    field_space fields;
    condition_space testing;
    tile_key alphagrams[BATCH_CAPACITY]; /* by row, for --unique-by */
    problem_space checking;
    row_writer_space writing;
    block_rows sorting;
    partial_space partial;
    buffer entries; /* key entries of the block, in an early pass */
} run_worker;

/* What an early pass has found out. */
typedef struct {
    row_notes notes;
    enum {
        NOTED_ARE_KEPT,
        NOTED_ARE_DROPPED,
        NOTED_ARE_JOINED,     /* to the record that is their note */
        NOTED_ARE_DUPLICATES, /* of the place that is their note */
        NOTED_ARE_WRITTEN     /* and the others only counted */
    } use;
    size_t join;
} finding;

/* How far a pass has come. */
typedef struct {
    uint64_t blocks;
    size_t lists; /* that have ended */
    bool has_read_all;
} pass_position;

typedef struct {
    /* Fixed during the run. */
    const score_request *request;
    enum { TASK_SCORE, TASK_CHECK, TASK_DIFF } task;
    bool is_stream;                 /* one of its outputs goes to Arrow */
    bool makes_batches;             /* that output is the report */
    tilesift_batch_options options; /* no array is NULL */
    monitor monitor;
    unsigned threads;
    shard part;
    dom_value *identity;
    buffer pipes; /* for the monitor */
    buffer report_path;
    list_settings settings;
    list_settings side_settings; /* for the lists that options name */
    containers_met side_containers;
    reader_plan reading;
    kept_fields kept;
    own_columns own;
    joins joins;
    column_catalog columns;
    buffer restored; /* restored_column: those that a stream takes from the caller's tables */
    filter_set filters;
    conditions conditions;
    lexicon_index lexicon;
    row_writer writer;
    sort_plan sorting; /* with no columns if the report is in input order */
    /* The first of a spelling in the report's order may not be the first in the input, so a pass ranks them.
     */
    bool ranks_repeats;
    unsigned needs;
    size_t memory;       /* what is left of --memory */
    size_t rows_at_once; /* if a row can be far longer than its entry; else 0 */
    finding *findings;   /* with room for all that there can be */
    size_t finding_count;
    run_job *jobs;
    run_worker *workers;
    atomic_bool has_entries[2]; /* each list of `diff` */

    /* Each belongs to one ordered stage. */
    list_reader reader;
    enum { PASS_REPORT, PASS_LIST, PASS_JOIN, PASS_DIFF, PASS_REPEATS, PASS_TOP } pass;
    pass_position position;
    word_set *seen;         /* NULL unless the present pass looks for repeats as it goes */
    partitions *partitions; /* of an early pass, which has their sorter */
    problem_finder problems;
    list_walk walk;
    sorter *sorter; /* NULL unless the present pass sorts */
    report_output report;
    partial_writer partial; /* with --partial, it takes what the report gets */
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

static inline bool score_run_has_report(const score_run *self) {
    return self->options.report != NULL || self->makes_batches;
}

static inline bool score_run_finds_repeats(const score_run *self) {
    return self->options.unique || self->options.unique_by != NULL || self->task == TASK_DIFF ||
           problem_is_sought(&self->problems, PROBLEM_DUPLICATE);
}

static inline size_t score_run_max_findings(const score_run *self) {
    return self->filters.list_count + self->joins.count + 3;
}

static inline const row_form *score_run_form(const score_run *self) {
    static const row_form bare = {0};
    if (self->options.partial)
        return &bare;
    return self->task == TASK_CHECK ? &self->problems.form : &self->writer.form;
}

/* For the lists that options name. */
load_plan score_run_plan_loading(score_run *self);

/* `self` starts with its request and its task. The plan checks the options and finds the columns. It opens no
 * output, and reads no more than the headings of kept fields. */
bool score_run_plan(score_run *self, tilesift_error *error);
/* All the rest of the run. */
bool score_run_work(score_run *self, tilesift_error *error);
void score_run_release(score_run *self);

/* Steps of the first two. */
bool score_run_check_paths(score_run *self, tilesift_error *error);
bool score_run_choose_columns(score_run *self, tilesift_error *error);
bool score_run_prepare(score_run *self, tilesift_error *error);
bool score_run_choose_memory(score_run *self, tilesift_error *error);
/* The lexicon, and the lists that options name. It also opens the input. */
bool score_run_load(score_run *self, tilesift_error *error);
bool score_run_early_passes(score_run *self, tilesift_error *error);
/* For when `seen` is full: pours it out, and finds the repeats in the rest of the input. */
bool score_run_find_later_repeats(score_run *self, tilesift_error *error);
/* Takes the input through the stages of the present pass, from the start or from where `counter` stands. */
bool score_run_pass(score_run *self, const line_counter *counter, tilesift_error *error);
void score_run_release_waiting_batches(score_run *self);

/* What each of the set of repeats, the groups and the report's sort may take. */
size_t score_run_memory_share(const score_run *self);
size_t score_run_memory_for_lists(const score_run *self);
/* Once the lexicon and the joined lists are loaded. */
void score_run_allow_for_long_rows(score_run *self);
/* After a step that has left so much in memory. */
void score_run_use_memory(score_run *self, size_t used);

/* Steps of a pass, for the worker's latest batch. */
bool score_run_list_keys(const score_run *self, run_worker *worker, const entry_batch *batch, key_list *keys,
                         tilesift_error *error);
/* The last step of an early pass. `all` is the selection before any filter. */
bool score_run_ask_about_rows(score_run *self, const run_job *job, run_worker *worker, const selection *all,
                              tilesift_error *error);
/* Applies the findings that come before the filters, or those that come after counting. */
void score_run_apply_findings(const score_run *self, const run_job *job, run_worker *worker,
                              entry_batch *batch, bool are_counted);
/* Appends to the job's keys only the answers that a set would have given. */
bool score_run_recall_duplicates(const score_run *self, run_job *job, const entry_batch *batch,
                                 tilesift_error *error);

/* The steps of --partial, in their order. The header waits for the lists that options name. */
bool score_run_check_partial(const score_run *self, tilesift_error *error);
bool score_run_open_partial(score_run *self, tilesift_error *error);
bool score_run_start_partial(score_run *self, tilesift_error *error);
bool score_run_add_partial_rows(const score_run *self, run_job *job, run_worker *worker, entry_batch *batch,
                                tilesift_error *error);
bool score_run_finish_partial(score_run *self, tilesift_error *error);
void partial_space_free(partial_space *self);

/* Checks that the options suit `check` or `diff`. */
bool task_check_options(const tilesift_batch_options *options, bool is_diff, tilesift_error *error);
