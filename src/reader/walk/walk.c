#include "reader/walk/walk.h"

bool list_walk_open(list_walk *self, tilesift_error *error) {
    static const monitor silent;
    self->counter =
        (line_counter){.plan = &self->reader->plan, .monitor = self->is_quiet ? &silent : self->monitor};
    self->blocks = calloc(pipeline_slots(self->threads), sizeof *self->blocks);
    self->splitters = calloc(self->threads, sizeof *self->splitters);
    return (self->blocks != NULL && self->splitters != NULL) || error_memory(error);
}

void list_walk_resume(list_walk *self, const line_counter *other) {
    const monitor *own = self->counter.monitor;
    self->counter = *other;
    self->counter.monitor = own;
}

void list_walk_close(list_walk *self) {
    for (size_t slot = 0; self->blocks != NULL && slot < pipeline_slots(self->threads); slot++)
        list_block_free(&self->blocks[slot]);
    for (unsigned worker = 0; self->splitters != NULL && worker < self->threads; worker++)
        splitter_free(&self->splitters[worker]);
    free(self->blocks);
    free(self->splitters);
}

static bool read_block(void *context, pipeline_job *job, tilesift_error *error) {
    list_walk *self = context;
    list_block *block = &self->blocks[job->slot];
    prefetching_reader *files = self->reader->input.source.files;
    job->postponed = prefetching_reader_would_block(files);
    if (!job->postponed) {
        if (!list_reader_next(self->reader, block, error))
            return false;
        job->last = block->last;
        job->keep_thread = block->streaming;
    }
    job->wants_help = !job->last && prefetching_reader_wants_help(files);
    return job->postponed || self->after_reading == NULL ||
           self->after_reading(self->context, job, block, error);
}

static bool read_ahead(void *context) {
    return prefetching_reader_help(((list_walk *)context)->reader->input.source.files);
}

/* A doubt at the start of a list comes before any of its rows. */
static bool count_block(void *context, pipeline_job *job, tilesift_error *error) {
    list_walk *self = context;
    list_block *block = &self->blocks[job->slot];
    return ((block->starts_list && line_counter_will_ask(block)) || self->before_counting == NULL ||
            self->before_counting(self->context, job, block, error)) &&
           line_counter_add(&self->counter, block, error);
}

pipeline list_walk_plan(list_walk *self) {
    return (pipeline){self->context, {{read_block, true, self}}, read_ahead, self->threads,
                      self->monitor, self->saves_memory};
}

bool list_walk_run(list_walk *self, pipeline plan, tilesift_error *error) {
    size_t last = 0;
    while (plan.stages[last].run != NULL)
        last++;
    plan.stages[last] = (pipeline_stage){count_block, true, self};
    return pipeline_run(&plan, error);
}

record_splitter *list_walk_split(const list_walk *self, const pipeline_job *job) {
    splitter_begin(&self->splitters[job->worker], &self->blocks[job->slot], self->reader->plan.settings);
    return &self->splitters[job->worker];
}
