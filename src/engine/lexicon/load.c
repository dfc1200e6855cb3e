#include "engine/lexicon/load.h"

#include "core/base/number.h"
#include "engine/lexicon/lowercase_filter.h"
#include "reader/split/scored_batch.h"

typedef struct {
    entry_batch batch;
    scorer_space space;
} load_worker;

typedef struct {
    key_list keys;
    buffer entries;
} load_job;

typedef struct {
    const load_plan *plan;
    list_walk walk;
    word_set *set; /* NULL once it is poured out */
    bool has_read_all;
    load_job *jobs;
    load_worker *workers;
} loader;

void narrow_to_words(entry_batch *batch) {
    bool is_word[BATCH_ENTRIES];
    for (size_t i = 0; i < batch->selected.count; i++)
        is_word[i] = batch->verdicts[batch->selected.rows[i]].outcome >= OUTCOME_NO_TILES;
    selection_narrow(&batch->selected, is_word);
}

void narrow_to_lowercase(entry_batch *batch, isa which) {
    bool passes[BATCH_CAPACITY];
    ISA_CHOOSE(lowercase_filter, which)->test(batch, passes);
    selection_narrow(&batch->selected, passes);
}

static bool list_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    const load_plan *plan = self->plan;
    const value_loader *values = plan->values;
    key_list *keys = &self->jobs[job->slot].keys;
    record_splitter *splitter = list_walk_split(&self->walk, job);
    load_worker *worker = &self->workers[job->worker];
    entry_batch *batch = &worker->batch;
    key_list_clear(keys);
    keys->stored_bytes = splitter->block->stored_bytes;
    while (splitter_next(splitter, batch)) {
        if (!scorer_judge_batch(plan->scorer, splitter, true, &worker->space, error))
            return false;
        if (plan->warns_of_bad_chars)
            scorer_tally_entries(plan->scorer, batch, &splitter->block->tally);
        if (plan->lowercase_only)
            narrow_to_lowercase(batch, plan->scorer->isa);
        size_t selected = batch->selected.count;
        if (plan->only_words)
            narrow_to_words(batch);
        if (plan->left_out != NULL)
            atomic_fetch_add(plan->left_out, selected - batch->selected.count);
        if ((values != NULL && !values->take_batch(values->context, job, splitter, error)) ||
            !key_list_add(keys, batch, batch->keys, error))
            return false;
    }
    return splitter_check(splitter, error) &&
           key_list_divide(keys, self->set != NULL ? self->set->part_count : 1, error) &&
           (values == NULL || values->end_block(values->context, job, splitter->block, keys, error));
}

static bool add_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    const value_loader *values = self->plan->values;
    key_list *keys = &self->jobs[job->slot].keys;
    return word_set_add(self->set, job->part, keys, self->plan->monitor, error) &&
           (values == NULL || values->keep_values(values->context, job, self->set, keys, error));
}

static bool list_entries(void *context, pipeline_job *job, tilesift_error *error) {
    const loader *self = context;
    const value_loader *values = self->plan->values;
    load_job *data = &self->jobs[job->slot];
    if (!list_keys(context, job, error))
        return false;
    data->entries.size = 0;
    for (size_t i = 0; i < data->keys.count; i++)
        key_entry_append(&data->entries, BUFFER_ITEMS(tile_key, &data->keys.keys) + i, MARK_NO_ROW,
                         values != NULL ? values->extra_of(values->context, job, &data->keys, i) : (text){0});
    return buffer_check(&data->entries, error);
}

static bool spool_entries(void *context, pipeline_job *job, tilesift_error *error) {
    const loader *self = context;
    return spool_add_chunk(self->plan->overflow, buffer_text(&self->jobs[job->slot].entries), error);
}

static bool note_block(void *context, pipeline_job *job, list_block *block, tilesift_error *error) {
    (void)block, (void)error;
    loader *self = context;
    self->has_read_all = job->last;
    job->last |= self->set != NULL && atomic_load(&self->set->is_full);
    return true;
}

bool error_lexicon_too_large(tilesift_error *error, const char *path) {
    return error_argument(error,
                          "%s: these words must all be in memory, and --memory has no room for them; give "
                          "more, or leave it out",
                          input_name(path));
}

static bool pour_out(loader *self, tilesift_error *error) {
    const value_loader *values = self->plan->values;
    spool *out = self->plan->overflow;
    if (out == NULL)
        return error_lexicon_too_large(error, self->walk.reader->plan.input.paths[0]);
    /* Memory is short, so none of it stays there. */
    out->memory = 1;
    bool done = values != NULL ? values->pour(values->context, self->set, out, error)
                               : word_set_pour(self->set, NULL, out, error);
    word_set_free(self->set);
    self->set = NULL;
    pipeline plan = list_walk_plan(&self->walk);
    pipeline_add(&plan, list_entries, false, 1);
    pipeline_add(&plan, spool_entries, true, 1);
    done = done && (self->has_read_all || list_walk_run(&self->walk, plan, error));
    buffer_free(&out->latest);
    return done;
}

static bool run_stages(loader *self, tilesift_error *error) {
    word_set *set = self->set;
    const prefetch_plan *input = &self->walk.reader->plan.input;
    set->keeps_values = self->plan->values != NULL;
    set->memory = self->plan->memory > 0 ? self->plan->memory : SIZE_MAX;
    for (size_t i = 0; i < input->count; i++) {
        uint64_t size = 0;
        if (input_check(input->paths[i], &size, &(tilesift_error){0}))
            set->list_bytes += size;
    }
    pipeline plan = list_walk_plan(&self->walk);
    pipeline_add(&plan, list_keys, false, 1);
    pipeline_add(&plan, add_keys, true, set->part_count);
    return list_walk_open(&self->walk, error) && list_walk_run(&self->walk, plan, error) &&
           ((self->has_read_all && word_set_memory_used(set) <= set->memory) || pour_out(self, error));
}

static bool load(const load_plan *plan, list_reader *reader, bool is_quiet, word_set **loaded,
                 tilesift_error *error) {
    unsigned threads = plan->threads;
    loader self = {.plan = plan,
                   .walk = {.reader = reader,
                            .threads = threads,
                            .monitor = plan->monitor,
                            .is_quiet = is_quiet,
                            .saves_memory = plan->saves_memory,
                            .context = &self,
                            .after_reading = note_block},
                   .set = word_set_new(threads, plan->scorer->isa),
                   .jobs = calloc(pipeline_slots(threads), sizeof *self.jobs),
                   .workers = aligned_calloc(threads, sizeof *self.workers)};
    bool allocated = self.set != NULL && self.jobs != NULL && self.workers != NULL;
    bool done = allocated ? run_stages(&self, error) : error_memory(error);
    *loaded = self.set;
    for (size_t slot = 0; allocated && slot < pipeline_slots(threads); slot++) {
        key_list_free(&self.jobs[slot].keys);
        buffer_free(&self.jobs[slot].entries);
    }
    for (load_worker *worker = self.workers; allocated && worker < self.workers + threads; worker++) {
        entry_batch_free(&worker->batch);
        scorer_space_free(&worker->space);
    }
    list_walk_close(&self.walk);
    free(self.jobs);
    free(self.workers);
    return done;
}

bool word_set_read_quietly(const load_plan *plan, list_reader *reader, word_set **loaded,
                           tilesift_error *error) {
    return load(plan, reader, true, loaded, error);
}

bool word_set_read(const load_plan *plan, list_reader *reader, word_set **loaded, tilesift_error *error) {
    bool done = load(plan, reader, false, loaded, error);
    if (!done && error_lacks_remedy_for_memory(error))
        error_memory_for(error, input_name(reader->plan.input.paths[0]));
    return done;
}

bool word_set_load(const load_plan *plan, const char *path, word_set **loaded, tilesift_error *error) {
    reader_plan reading = {.input = {&path, 1, CHUNK_USUAL_SIZE, plan->monitor, plan->threads - 1, 0},
                           .settings = plan->settings};
    list_reader reader;
    *loaded = NULL;
    bool done = list_reader_open(&reader, &reading, error) && word_set_read(plan, &reader, loaded, error);
    if (done && plan->lowercase_only && !plan->only_words && *loaded != NULL && word_set_is_empty(*loaded))
        monitor_notice(plan->monitor,
                       "warning: %s: --lowercase-only leaves nothing of this list; if it is in capitals, as "
                       "a word graph is, filter in a second run",
                       input_name(path));
    if (!done && error_lacks_remedy_for_memory(error))
        error_memory_for(error, input_name(path));
    list_reader_close(&reader);
    return done;
}
