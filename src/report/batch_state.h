/* The state of a batch run, shared by its set-up and its stages. */
#pragma once

#include "lists/tracker.h"
#include "report/batch.h"
#include "report/ranking.h"
#include "report/unique.h"
#include "shards/shard.h"
#include "summary/summary_files.h"

/* What travels through the pipeline in one slot. */
typedef struct {
    list_block block;
    unique_marks marks;
    sink_block rows; /* or records for the ranking */
    best_words best;
    uint64_t row_count;
    uint64_t rejected;
} batch_job;

typedef struct {
    scorer_space space;
    row_source source;
    buffer key;
    tally *counts; /* NULL if there is no summary */
} batch_worker;

typedef struct {
    /* Fixed during the run. */
    const batch_request *request;
    tilesift_batch_options options;
    monitor monitor;
    unsigned threads;
    shard part;
    dom_value *identity;
    buffer report_path;
    buffer summary_paths[SUMMARY_FORMS];
    list_settings settings;
    reader_plan reading;
    filter filter;
    row_format format;
    batch_job *jobs;
    batch_worker *workers;

    /* Each belongs to one ordered stage. */
    list_reader reader;
    text_set seen;
    list_tracker tracker;
    ranking ranking;
    sink *report;
    summary_files summaries;
    summary counts;
    atomic_uint best_floor; /* workers may read an old value, which only lets more words through */
    uint64_t rows;
    uint64_t rejected;
    uint64_t bytes_done;
    uint64_t bytes_total; /* 0 if unknown */
} batch;

/* `self` starts with its request and the default options. */
bool batch_prepare(batch *self, tilesift_error *error);
void batch_release(batch *self);
