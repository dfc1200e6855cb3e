/* The one way through a series of lists. Blocks are read in order, pass through the caller's stages, and are
 * counted in order, which gives their notes and faults a file and a line. */
#pragma once

#include "core/parallel/pipeline.h"
#include "reader/split/batches.h"
#include "reader/walk/line_counter.h"

typedef bool (*block_handler)(void *context, pipeline_job *job, list_block *block, tilesift_error *error);

/* It starts with its first members. It must not move once it is open. */
typedef struct {
    list_reader *reader;
    unsigned threads;
    monitor *monitor;
    bool is_quiet;     /* as the lists will be read again */
    bool saves_memory; /* as a pipeline does */
    void *context;
    block_handler after_reading; /* each may be NULL, and is called in order */
    block_handler before_counting;

    list_block *blocks;         /* by slot */
    record_splitter *splitters; /* by worker */
    line_counter counter;
} list_walk;

/* The caller closes it, even after a failure. */
bool list_walk_open(list_walk *self, tilesift_error *error);
/* For a walk that starts where another stands. */
void list_walk_resume(list_walk *self, const line_counter *other);
void list_walk_close(list_walk *self);

/* A pipeline with the first stage. Add your own, of which the first calls list_walk_split, and run it. */
pipeline list_walk_plan(list_walk *self);
bool list_walk_run(list_walk *self, pipeline plan, tilesift_error *error);

/* The worker's splitter, at the start of the job's block. */
record_splitter *list_walk_split(const list_walk *self, const pipeline_job *job);
