#include "lexicon/load.h"

#include "lists/tracker.h"

typedef struct {
    list_block block;
    key_list keys;
} load_job;

typedef struct {
    record_splitter splitter;
    entry_batch batch;
    scorer_space space;
} load_worker;

typedef struct {
    const tilesift_scorer *scorer;
    list_settings settings;
    reader_plan reading;
    list_reader reader;
    list_tracker tracker;
    word_set *set;
    load_job *jobs;
    load_worker *workers;
} loader;

static bool read_block(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    return list_reader_fill_job(&self->reader, &self->jobs[job->slot].block, job, error);
}

static bool read_ahead(void *context) {
    return list_reader_read_ahead(&((loader *)context)->reader);
}

static bool list_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    load_job *data = &self->jobs[job->slot];
    load_worker *worker = &self->workers[job->worker];
    key_list_clear(&data->keys);
    for (splitter_begin(&worker->splitter, &data->block, &self->settings);
         splitter_next(&worker->splitter, &worker->batch);)
        if (!scorer_judge_batch(self->scorer, &worker->splitter, true, &worker->space, error) ||
            !key_list_add(&data->keys, &worker->batch, error))
            return false;
    return key_list_divide(&data->keys, self->set->part_count, error);
}

static bool add_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    return word_set_add(self->set, job->part, &self->jobs[job->slot].keys, self->reading.input.monitor,
                        error);
}

static bool track_block(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    return list_tracker_add(&self->tracker, &self->jobs[job->slot].block, error);
}

static bool load(loader *self, unsigned threads, monitor *watcher, tilesift_error *error) {
    pipeline plan = {self, {{read_block, true}, {list_keys, false}}, read_ahead, threads, watcher};
    pipeline_add(&plan, add_keys, true, self->set->part_count);
    pipeline_add(&plan, track_block, true, 1);
    return list_reader_open(&self->reader, &self->reading, error) && pipeline_run(&plan, error);
}

bool word_set_load(const tilesift_scorer *scorer, const char *path, const list_settings *settings,
                   unsigned threads, monitor *watcher, word_set **loaded, tilesift_error *error) {
    loader self = {
        .scorer = scorer,
        .settings = *settings,
        .reading = {.input = {&path, 1, CHUNK_USUAL_SIZE, watcher, threads - 1, 0},
                    .settings = &self.settings},
        .tracker = {.plan = &self.reading},
        .set = *loaded = word_set_new(threads, scorer->isa),
        .jobs = calloc(pipeline_slots(threads), sizeof(load_job)),
        .workers = aligned_calloc(threads, sizeof(load_worker)),
    };
    bool allocated = self.set != NULL && self.jobs != NULL && self.workers != NULL;
    bool done = allocated ? load(&self, threads, watcher, error) : error_memory(error);
    for (size_t slot = 0; allocated && slot < pipeline_slots(threads); slot++) {
        list_block_free(&self.jobs[slot].block);
        key_list_free(&self.jobs[slot].keys);
    }
    for (load_worker *worker = self.workers; allocated && worker < self.workers + threads; worker++) {
        splitter_free(&worker->splitter);
        entry_batch_free(&worker->batch);
        scorer_space_free(&worker->space);
    }
    if (!done && error_lacks_remedy_for_memory(error))
        error_memory_for(error, input_name(path));
    list_reader_close(&self.reader);
    free(self.jobs);
    free(self.workers);
    return done;
}
