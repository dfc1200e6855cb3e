#include "io/codecs/jobs.h"

#include <stdlib.h>

#include "core/parallel/pipeline.h"

enum { EVEN_FRAME_SIZE = 256 << 10 };

typedef struct {
    sink_block block;
    bool is_last;
} job_output;

typedef struct {
    const job_plan *plan;
    sink *out;
    char *jobs;
    job_output *outputs;
    buffer carried; /* what the last job left of an even frame */
} job_run;

static void *job_in(const job_run *self, size_t slot) {
    return self->jobs + slot * self->plan->job_size;
}

static bool make_job(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    bool made = self->plan->make(self->plan->context, job_in(self, job->slot), &job->last, error);
    self->outputs[job->slot].is_last = job->last;
    return made;
}

static bool fill_block(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    sink_block *block = &self->outputs[job->slot].block;
    /* A copy on the stack, since neighbouring slots share a cache line and every append stores the size. */
    buffer bytes = block->bytes;
    bytes.size = 0;
    bool filled = self->plan->fill(self->plan->context, job_in(self, job->slot), job->worker, &bytes, error);
    block->bytes = bytes;
    return filled && buffer_check(&block->bytes, error);
}

static bool cut_evenly(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    job_output *output = &self->outputs[job->slot];
    buffer *bytes = &output->block.bytes;
    buffer_append_text(&self->carried, buffer_text(bytes));
    buffer_swap(&self->carried, bytes);
    size_t whole = output->is_last ? bytes->size : bytes->size / EVEN_FRAME_SIZE * EVEN_FRAME_SIZE;
    self->carried.size = 0;
    buffer_append_text(&self->carried, text_from(buffer_text(bytes), whole));
    bytes->size = whole;
    output->block.frame_size = EVEN_FRAME_SIZE;
    return buffer_check(&self->carried, error);
}

static bool compress_block(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    return sink_compress(self->out, job->worker, &self->outputs[job->slot].block, error);
}

static bool write_block(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    sink_block *block = &self->outputs[job->slot].block;
    return (self->out == NULL || sink_put(self->out, block, error)) &&
           (self->plan->finish == NULL ||
            self->plan->finish(self->plan->context, job_in(self, job->slot), block, error));
}

bool jobs_write(const job_plan *plan, sink *out, tilesift_error *error) {
    size_t slots = pipeline_slots(plan->threads);
    job_run self = {plan, out, calloc(slots, plan->job_size), calloc(slots, sizeof(job_output)), {0}};
    pipeline steps = {&self,         {{make_job, true, NULL}, {fill_block, false, NULL}},
                      NULL,          plan->threads,
                      plan->monitor, false};
    if (out != NULL && sink_compresses(out)) {
        if (plan->has_uneven_jobs)
            pipeline_add(&steps, cut_evenly, true, 1);
        pipeline_add(&steps, compress_block, false, 1);
    }
    pipeline_add(&steps, write_block, true, 1);
    bool allocated = self.jobs != NULL && self.outputs != NULL;
    bool done = allocated ? pipeline_run(&steps, error) : error_memory(error);
    for (size_t slot = 0; allocated && slot < slots; slot++) {
        sink_block_free(&self.outputs[slot].block);
        if (plan->release != NULL)
            plan->release(job_in(&self, slot));
    }
    buffer_free(&self.carried);
    free(self.jobs);
    free(self.outputs);
    return done;
}

bool jobs_write_file(const job_plan *plan, const char *path, const char *header, tilesift_error *error) {
    sink *out = NULL;
    buffer first = {0};
    buffer_append_string(&first, header);
    bool done = sink_open(&(sink_plan){path, OUTPUT_REPLACE, plan->threads, plan->monitor}, &out, error) &&
                sink_write(out, &first, error) && jobs_write(plan, out, error) && sink_commit(out, error);
    buffer_free(&first);
    sink_close(out);
    return done;
}
