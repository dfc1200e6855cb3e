/* An ordered pipeline of jobs over OpenMP threads. It knows nothing of what a job is.
 *
 * Every job passes through the same stages. An ordered stage takes jobs one at a time in the order in
 * which they were made; the others take many at once. The first stage is ordered, and makes the jobs.
 * A job holds one of a fixed number of slots from first stage to last, which bounds the memory: the caller
 * keeps a job's data in an array indexed by slot. If jobs fail, the earliest one's error is the result,
 * after every job before it has passed through all stages. */
#pragma once

#include "core/base/monitor.h"

typedef struct {
    size_t slot;
    unsigned worker;   /* the calling thread, below `threads` */
    uint64_t sequence; /* 0 for the first job */
    size_t part;       /* how many stages just before this one run the same function */

    /* Set by the first stage. */
    bool last;        /* no job follows this one */
    bool keep_thread; /* it has large state, such as a decoder's window, that should stay in one cache */
    bool wants_help;  /* `assist` has something to do */
    bool postponed;   /* it made no job, and should be tried again when a running `assist` has returned */
} pipeline_job;

typedef struct {
    bool (*run)(void *context, pipeline_job *job, tilesift_error *error);
    bool ordered;
    void *own_context; /* in place of the pipeline's; the first stage's is also that of `assist` */
} pipeline_stage;

enum { PIPELINE_MAX_STAGES = 24 };

typedef struct {
    void *context;
    pipeline_stage stages[PIPELINE_MAX_STAGES]; /* those that are not needed stay zero */
    /* Optional work for otherwise idle threads, many at once. Returns whether it found any. */
    bool (*assist)(void *context);
    unsigned threads;
    monitor *monitor;
    bool saves_memory; /* so it uses only one more slot than it has threads */
} pipeline;

/* Two slots a thread keep all of them busy while an earlier job is slow. */
static inline size_t pipeline_slots(unsigned threads) {
    return threads == 1 ? 1 : 2 * (size_t)threads + 4;
}

/* Appends a stage, or with `parts` above 1 that many in a row. Ordered stages that each own one part of a
 * table work on as many jobs at once, with no lock, and each part still sees the jobs in order. */
void pipeline_add(pipeline *plan, bool (*run)(void *context, pipeline_job *job, tilesift_error *error),
                  bool ordered, size_t parts);

bool pipeline_run(const pipeline *plan, tilesift_error *error);
