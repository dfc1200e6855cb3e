#include "engine/lexicon/load.h"

#include "core/base/number.h"
#include "reader/lists/line_counter.h"
#include "reader/lists/scored_batch.h"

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
    const load_plan *plan;
    list_reader *reader;
    line_counter counter;
    word_set **sets;
    size_t set_count;
    load_job *jobs;
    load_worker *workers;
} loader;

static bool read_block(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    return list_reader_fill_job(self->reader, &self->jobs[job->slot].block, job, error);
}

static bool read_ahead(void *context) {
    return list_reader_read_ahead(((loader *)context)->reader);
}

void narrow_to_words(entry_batch *batch) {
    bool is_word[BATCH_ENTRIES];
    for (size_t i = 0; i < batch->selected.count; i++)
        is_word[i] = batch->verdicts[batch->selected.rows[i]].outcome >= OUTCOME_NO_TILES;
    selection_narrow(&batch->selected, is_word);
}

static bool list_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    const load_plan *plan = self->plan;
    load_job *data = &self->jobs[job->slot];
    load_worker *worker = &self->workers[job->worker];
    entry_batch *batch = &worker->batch;
    key_list_clear(&data->keys);
    for (splitter_begin(&worker->splitter, &data->block, self->reader->plan.settings);
         splitter_next(&worker->splitter, batch);) {
        if (!scorer_judge_batch(plan->scorer, &worker->splitter, true, &worker->space, error))
            return false;
        if (plan->warns_of_bad_chars)
            scorer_tally_entries(plan->scorer, batch, &data->block.tally);
        if (plan->narrow != NULL)
            plan->narrow(plan->context, batch);
        if (plan->only_words)
            narrow_to_words(batch);
        if (!key_list_add(&data->keys, batch, batch->keys, error))
            return false;
    }
    return key_list_divide(&data->keys, self->sets[0]->part_count, error);
}

static bool add_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    load_job *data = &self->jobs[job->slot];
    return word_set_add(self->sets[MIN(data->block.file, self->set_count - 1)], job->part, &data->keys,
                        self->plan->monitor, error);
}

static bool track_block(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    return line_counter_add(&self->counter, &self->jobs[job->slot].block, error);
}

static bool run_stages(loader *self, tilesift_error *error) {
    pipeline plan = {
        self, {{read_block, true}, {list_keys, false}}, read_ahead, self->plan->threads, self->plan->monitor};
    pipeline_add(&plan, add_keys, true, self->sets[0]->part_count);
    pipeline_add(&plan, track_block, true, 1);
    return pipeline_run(&plan, error);
}

/* Notes and warnings go to the monitor of `tracked`. */
static bool load(loader *self, const reader_plan *tracked, tilesift_error *error) {
    unsigned threads = self->plan->threads;
    self->counter.plan = tracked;
    self->jobs = calloc(pipeline_slots(threads), sizeof *self->jobs);
    self->workers = aligned_calloc(threads, sizeof *self->workers);
    bool allocated = self->jobs != NULL && self->workers != NULL;
    for (size_t i = 0; i < self->set_count; i++)
        allocated &= (self->sets[i] = word_set_new(threads, self->plan->scorer->isa)) != NULL;
    bool done = allocated ? run_stages(self, error) : error_memory(error);
    for (size_t slot = 0; allocated && slot < pipeline_slots(threads); slot++) {
        list_block_free(&self->jobs[slot].block);
        key_list_free(&self->jobs[slot].keys);
    }
    for (load_worker *worker = self->workers; allocated && worker < self->workers + threads; worker++) {
        splitter_free(&worker->splitter);
        entry_batch_free(&worker->batch);
        scorer_space_free(&worker->space);
    }
    free(self->jobs);
    free(self->workers);
    return done;
}

bool word_sets_read(const load_plan *plan, list_reader *reader, word_set **sets, size_t set_count,
                    tilesift_error *error) {
    monitor silent = {0};
    reader_plan tracked = reader->plan;
    tracked.input.monitor = &silent;
    return load(&(loader){.plan = plan, .reader = reader, .sets = sets, .set_count = set_count}, &tracked,
                error);
}

bool word_set_load(const load_plan *plan, const char *path, word_set **loaded, tilesift_error *error) {
    reader_plan reading = {.input = {&path, 1, CHUNK_USUAL_SIZE, plan->monitor, plan->threads - 1, 0},
                           .settings = plan->settings};
    list_reader reader;
    *loaded = NULL;
    bool done =
        list_reader_open(&reader, &reading, error) &&
        load(&(loader){.plan = plan, .reader = &reader, .sets = loaded, .set_count = 1}, &reading, error);
    if (!done && error_lacks_remedy_for_memory(error))
        error_memory_for(error, input_name(path));
    list_reader_close(&reader);
    return done;
}
