/* Merging sorted runs on every thread.
 *
 * One thread at a time cuts the next range of keys off the front of all the runs, which takes a search in
 * each. Any thread then sorts that range as it would a block. A radix sort costs the same for any number of
 * runs. */
#pragma once

#include "engine/sort/sorted_run.h"
#include "io/codecs/sink.h"

typedef struct {
    const sorted_run *runs; /* in input order, which breaks ties; none is empty */
    size_t run_count;
    const spill_file *spilled; /* for the runs that are not in memory */
    size_t limit;              /* on the rows, or SIZE_MAX */
    size_t job_size;           /* in bytes */
    isa isa;
    unsigned threads;
    monitor *monitor;
} merge_plan;

typedef struct {
    /* One of these gets the pages. */
    arena *storage;
    spill_file *file;
    sorted_run run;
    uint64_t records;
    buffer last_key; /* the caller frees it */
} merged_run;

bool merge_into_run(const merge_plan *plan, merged_run *result, tilesift_error *error);
bool merge_into_report(const merge_plan *plan, sink *out, tilesift_error *error);

/* It is called in order, on one thread at a time. */
typedef struct {
    bool (*visit)(void *context, text key, text rows, tilesift_error *error);
    void *context;
} record_visitor;

bool merge_into_visits(const merge_plan *plan, record_visitor visitor, tilesift_error *error);

/* Each thread has a visitor of its own, which gets its records in order. All that have one key go to the same
 * one. With several threads, those are in memory together. */
bool merge_into_threads(const merge_plan *plan, const record_visitor *visitors, tilesift_error *error);
