#include "codecs/jobs.h"

#include <stdlib.h>

#include "parallel/pipeline.h"

typedef struct {
    const job_plan *plan;
    sink *out;
    char *jobs;
    sink_block *blocks;
} job_run;

static void *job_in(const job_run *self, size_t slot) {
    return self->jobs + slot * self->plan->job_size;
}

static bool make_job(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    return self->plan->make(self->plan->context, job_in(self, job->slot), &job->last, error);
}

static bool fill_block(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    sink_block *block = &self->blocks[job->slot];
    /* A copy on the stack, since neighbouring slots share a cache line and every append stores the size. */
    buffer bytes = block->bytes;
    bytes.size = 0;
    bool filled = self->plan->fill(self->plan->context, job_in(self, job->slot), job->worker, &bytes, error);
    block->bytes = bytes;
    return filled && sink_compress(self->out, job->worker, block, error);
}

static bool write_block(void *context, pipeline_job *job, tilesift_error *error) {
    job_run *self = context;
    const sink_block *block = &self->blocks[job->slot];
    return sink_put(self->out, block, error) &&
           (self->plan->finish == NULL ||
            self->plan->finish(self->plan->context, job_in(self, job->slot), block, error));
}

bool jobs_write(const job_plan *plan, sink *out, tilesift_error *error) {
    size_t slots = pipeline_slots(plan->threads);
    job_run self = {plan, out, calloc(slots, plan->job_size), calloc(slots, sizeof(sink_block))};
    pipeline steps = {&self,
                      {{make_job, true}, {fill_block, false}, {write_block, true}},
                      NULL,
                      plan->threads,
                      plan->monitor};
    bool allocated = self.jobs != NULL && self.blocks != NULL;
    bool done = allocated ? pipeline_run(&steps, error) : error_memory(error);
    for (size_t slot = 0; allocated && slot < slots; slot++) {
        sink_block_free(&self.blocks[slot]);
        if (plan->release != NULL)
            plan->release(job_in(&self, slot));
    }
    free(self.jobs);
    free(self.blocks);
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
