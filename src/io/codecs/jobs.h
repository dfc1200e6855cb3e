/* Fills an output from jobs that are made in order, turned into bytes on any thread, and written in order. */
#pragma once

#include "io/codecs/sink.h"

typedef struct {
    void *context;
    size_t job_size; /* of the caller's own description of a job; it starts as zeros, and is reused */
    bool (*make)(void *context, void *job, bool *last, tilesift_error *error);
    bool (*fill)(void *context, void *job, unsigned worker, buffer *out, tilesift_error *error);
    /* Optional: called in order, once the job's bytes are written. */
    bool (*finish)(void *context, void *job, const sink_block *written, tilesift_error *error);
    /* Optional: called for every description at the end. */
    void (*release)(void *job);
    unsigned threads;
    monitor *monitor;
    /* Where the jobs end depends on more than the input. The bytes are then cut anew for compressing, so that
     * the output does not. */
    bool has_uneven_jobs;
} job_plan;

/* With NULL `out`, the bytes go to `finish` alone. */
bool jobs_write(const job_plan *plan, sink *out, tilesift_error *error);
/* Also opens the output, starts it with `header`, and commits it. */
bool jobs_write_file(const job_plan *plan, const char *path, const char *header, tilesift_error *error);
