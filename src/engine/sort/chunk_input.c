/* Filling a sorter from chunks of records. */
#include "core/parallel/pipeline.h"
#include "engine/sort/record_chunk.h"
#include "engine/sort/sorter.h"

typedef struct {
    buffer chunk;
    sorted_block sorted;
} chunk_job;

typedef struct {
    sorter *sorter;
    chunk_source source;
    chunk_splitter splitter;
    bool has_ended;
    chunk_job *jobs;
    block_rows *workers;
} chunk_input;

static bool read_chunk(void *context, pipeline_job *job, tilesift_error *error) {
    chunk_input *self = context;
    buffer *chunk = &self->jobs[job->slot].chunk;
    if (!self->source.next(self->source.context, chunk, error))
        return false;
    self->has_ended = chunk->size == 0;
    job->last = self->has_ended || atomic_load(&self->sorter->wants_pause);
    return true;
}

static bool split_records(void *context, text chunk, block_rows *rows, tilesift_error *error) {
    (void)error;
    const sorter *self = context;
    text cutoff = buffer_text(&self->cutoff);
    sort_record records[WINDOW_ROWS];
    size_t count = 0;
    for (text key, row; record_chunk_take(&chunk, &key, &row);) {
        records[count] = (sort_record){key.data, row.data, (uint32_t)key.size, (uint32_t)row.size};
        count += self->plan.limit > 0 && (cutoff.size == 0 || sort_key_compare(key, cutoff) < 0);
        if (count == COUNT_OF(records)) {
            block_rows_add_records(rows, records, count);
            count = 0;
        }
    }
    block_rows_add_records(rows, records, count);
    return true;
}

static bool sort_chunk(void *context, pipeline_job *job, tilesift_error *error) {
    const chunk_input *self = context;
    chunk_job *data = &self->jobs[job->slot];
    block_rows *rows = &self->workers[job->worker];
    return self->splitter.split(self->splitter.context, buffer_text(&data->chunk), rows, error) &&
           sorter_sort_block(self->sorter, job->sequence, rows, &data->sorted, error);
}

static bool collect_chunk(void *context, pipeline_job *job, tilesift_error *error) {
    const chunk_input *self = context;
    return sorter_collect(self->sorter, &self->jobs[job->slot].sorted, error);
}

bool sorter_add_chunks(sorter *self, chunk_source source, tilesift_error *error) {
    return sorter_add_chunks_by(self, source, (chunk_splitter){split_records, self}, error);
}

bool sorter_add_chunks_by(sorter *self, chunk_source source, chunk_splitter splitter, tilesift_error *error) {
    unsigned threads = self->plan.threads;
    chunk_input input = {self,
                         source,
                         splitter,
                         false,
                         calloc(pipeline_slots(threads), sizeof *input.jobs),
                         aligned_calloc(threads, sizeof *input.workers)};
    pipeline plan = {&input,
                     {{read_chunk, true, NULL}, {sort_chunk, false, NULL}, {collect_chunk, true, NULL}},
                     NULL,
                     threads,
                     self->plan.monitor,
                     sort_plan_saves_memory(&self->plan)};
    bool is_allocated = input.jobs != NULL && input.workers != NULL;
    bool done = is_allocated || error_memory(error);
    while (done && !input.has_ended)
        done = pipeline_run(&plan, error) && (input.has_ended || sorter_make_room(self, error));
    for (size_t slot = 0; is_allocated && slot < pipeline_slots(threads); slot++)
        buffer_free(&input.jobs[slot].chunk);
    for (unsigned i = 0; is_allocated && i < threads; i++)
        block_rows_free(&input.workers[i]);
    free(input.jobs);
    free(input.workers);
    return done;
}
