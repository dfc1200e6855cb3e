/* --sort and --top. The worker that scores a block also sorts its rows into a run, and at the end the runs
 * are merged into the report.
 *
 * When the runs grow too many or too large, the sorter asks for a pause in the input. All threads then merge
 * them into one, in memory or in the spill file. With --top, that run is cut short, and its last key turns
 * away most later rows before they are written.
 *
 * The pause comes at 256 runs, or when they fill three quarters of --memory. Only the second spills. */
#pragma once

#include <pthread.h>

#include "engine/sort/block_rows.h"
#include "engine/sort/merge.h"

typedef struct {
    sort_order order;
    size_t limit;  /* SIZE_MAX without --top */
    size_t memory; /* in bytes */
    unsigned threads;
    monitor *monitor;
    isa isa;
    bool has_large_records; /* so a round of merging costs more beside the cutting, and waits for more runs */
} sort_plan;

typedef struct {
    sort_plan plan;
    /* In input order: those that are spilled, then those merged in memory, then those of single blocks. */
    buffer runs; /* sorted_run */
    size_t spilled_count;
    size_t merged_count;
    spill_file spill;
    arena merged_storage;
    arena block_storage;
    pthread_mutex_t block_storage_lock;
    uint64_t held;      /* bytes of the runs in memory */
    uint64_t rows;      /* ever added */
    uint64_t next_trim; /* with --top, the `rows` at which to pause */
    buffer cutoff;      /* the key of the last row in the top so far; empty until there are that many */
    atomic_bool wants_pause;
} sorter;

typedef struct {
    sorted_run run;
    size_t rows;
} sorted_block;

/* Reads --memory, which may be NULL, and leaves only as many threads as that has room for. */
bool sort_plan_choose_memory(sort_plan *self, const char *typed, tilesift_error *error);
/* Whether the blocks that are under way would otherwise be a large part of the memory. */
static inline bool sort_plan_saves_memory(const sort_plan *self) {
    return self->memory / self->threads < (size_t)128 << 20;
}

/* The size of block that suits a sort. */
size_t sorter_block_size(const sort_plan *plan, size_t usual);

/* NULL if memory ran out. */
sorter *sorter_new(const sort_plan *plan);
void sorter_free(sorter *self);

/* Any thread may call these two: the first for each batch of a block, and then the second. */
bool sorter_add_batch(const sorter *self, entry_batch *batch, const row_writer *writer,
                      row_writer_space *writer_space, block_rows *rows, tilesift_error *error);
bool sorter_sort_block(sorter *self, uint64_t sequence, block_rows *rows, sorted_block *sorted,
                       tilesift_error *error);
/* Takes the blocks in input order. */
bool sorter_collect(sorter *self, const sorted_block *sorted, tilesift_error *error);

static inline uint64_t sorter_row_count(const sorter *self) {
    return self->rows < self->plan.limit ? self->rows : self->plan.limit;
}

/* Gives chunks of records, and then an empty one. */
typedef struct {
    bool (*next)(void *context, buffer *chunk, tilesift_error *error);
    void *context;
} chunk_source;

/* Turns a chunk of another kind into records, on any thread. */
typedef struct {
    bool (*split)(void *context, text chunk, block_rows *rows, tilesift_error *error);
    void *context;
} chunk_splitter;

/* The rest run on all threads, so no block may be under way. */
/* It does nothing unless the sorter wants a pause. */
bool sorter_make_room(sorter *self, tilesift_error *error);
bool sorter_add_chunks(sorter *self, chunk_source source, tilesift_error *error);
bool sorter_add_chunks_by(sorter *self, chunk_source source, chunk_splitter splitter, tilesift_error *error);
/* One of these ends the sort. */
bool sorter_write(sorter *self, sink *out, tilesift_error *error);
/* As merge_into_threads, with a visitor for each of the plan's threads. Once it has spilled, only the first
 * is used. */
bool sorter_visit_on_threads(sorter *self, const record_visitor *visitors, tilesift_error *error);
bool sorter_visit(sorter *self, record_visitor visitor, tilesift_error *error);
