#include "engine/lexicon/load.h"

#include "core/base/number.h"
#include "engine/lexicon/lowercase_filter.h"
#include "reader/split/scored_batch.h"

typedef struct {
    entry_batch batch;
    scorer_space space;
} load_worker;

typedef struct {
    const load_plan *plan;
    list_walk walk;
    word_set **sets;
    size_t set_count;
    key_list *keys; /* by slot */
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
    key_list *keys = &self->keys[job->slot];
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
    return splitter_check(splitter, error) && key_list_divide(keys, self->sets[0]->part_count, error) &&
           (values == NULL || values->end_block(values->context, job, splitter->block, keys, error));
}

static bool add_keys(void *context, pipeline_job *job, tilesift_error *error) {
    loader *self = context;
    const value_loader *values = self->plan->values;
    return word_set_add(self->sets[MIN(self->walk.blocks[job->slot].file, self->set_count - 1)], job->part,
                        &self->keys[job->slot], self->plan->monitor, error) &&
           (values == NULL || values->keep_values(values->context, job, &self->keys[job->slot], error));
}

static bool run_stages(loader *self, tilesift_error *error) {
    pipeline plan = list_walk_plan(&self->walk);
    pipeline_add(&plan, list_keys, false, 1);
    pipeline_add(&plan, add_keys, true, self->sets[0]->part_count);
    return list_walk_open(&self->walk, error) && list_walk_run(&self->walk, plan, error);
}

static bool load(const load_plan *plan, list_reader *reader, bool is_quiet, word_set **sets, size_t set_count,
                 tilesift_error *error) {
    unsigned threads = plan->threads;
    loader self = {plan,
                   {.reader = reader,
                    .threads = threads,
                    .monitor = plan->monitor,
                    .is_quiet = is_quiet,
                    .context = &self},
                   sets,
                   set_count,
                   calloc(pipeline_slots(threads), sizeof *self.keys),
                   aligned_calloc(threads, sizeof *self.workers)};
    bool allocated = self.keys != NULL && self.workers != NULL;
    for (size_t i = 0; i < set_count; i++)
        allocated &= (sets[i] = word_set_new(threads, plan->scorer->isa)) != NULL;
    if (allocated)
        sets[0]->keeps_values = plan->values != NULL;
    for (size_t i = 0; allocated && i < reader->plan.input.count; i++) {
        uint64_t size = 0;
        if (input_check(reader->plan.input.paths[i], &size, &(tilesift_error){0}))
            sets[MIN(i, set_count - 1)]->list_bytes += size;
    }
    bool done = allocated ? run_stages(&self, error) : error_memory(error);
    for (size_t slot = 0; allocated && slot < pipeline_slots(threads); slot++)
        key_list_free(&self.keys[slot]);
    for (load_worker *worker = self.workers; allocated && worker < self.workers + threads; worker++) {
        entry_batch_free(&worker->batch);
        scorer_space_free(&worker->space);
    }
    list_walk_close(&self.walk);
    free(self.keys);
    free(self.workers);
    return done;
}

bool word_sets_read(const load_plan *plan, list_reader *reader, word_set **sets, size_t set_count,
                    tilesift_error *error) {
    return load(plan, reader, true, sets, set_count, error);
}

bool word_set_read(const load_plan *plan, list_reader *reader, word_set **loaded, tilesift_error *error) {
    bool done = load(plan, reader, false, loaded, 1, error);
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
    if (done && plan->lowercase_only && !plan->only_words && word_set_is_empty(*loaded))
        monitor_notice(plan->monitor,
                       "warning: %s: --lowercase-only leaves nothing of this list; if it is in capitals, as "
                       "a word graph is, filter in a second run",
                       input_name(path));
    if (!done && error_lacks_remedy_for_memory(error))
        error_memory_for(error, input_name(path));
    list_reader_close(&reader);
    return done;
}
