/* The stages of a run. Blocks are read in order, go down the line of batches on any thread, and are written
 * in order. Looking for repeats breaks the line in two: between the halves, each part of the set sees the
 * blocks in order. `check` has a second half of its own. */
#include "engine/run/batch_steps.h"

enum { USUAL_ROW_GROWTH = 3, USUAL_LINE = 9 };

static bool wants_pause(const score_run *self) {
    return (self->sorter != NULL && atomic_load(&self->sorter->wants_pause)) ||
           (self->seen != NULL && atomic_load(&self->seen->is_full)) ||
           (self->pass == PASS_REPORT && self->summaries.groups != NULL &&
            grouping_wants_pause(self->summaries.groups));
}

static bool note_block(void *context, pipeline_job *job, list_block *block, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    data->block = block;
    data->number = self->position.blocks++;
    data->checking.list = self->position.lists;
    self->position.lists += block->ends_list;
    self->position.has_read_all = job->last;
    job->last |= wants_pause(self);
    for (size_t i = 0; i < self->finding_count; i++)
        if (!row_notes_take_block(&self->findings[i].notes, data->number, &data->notes[i], error))
            return false;
    return self->task != TASK_CHECK || self->pass != PASS_REPORT ||
           problems_name_list(&self->problems, block, &data->checking, error);
}

static bool streams_rows(const score_run *self) {
    return score_run_has_report(self) && self->sorter == NULL;
}

static bool begin_rows(const score_run *self, run_job *data, size_t expected_count, tilesift_error *error) {
    data->rows.bytes.size = data->row_count = 0;
    return !score_run_fills_columns(self) ||
           (data->records = record_batch_new(&self->writer.form.layout, expected_count)) != NULL ||
           error_memory(error);
}

static bool end_rows(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    if (self->sorter != NULL)
        return sorter_sort_block(self->sorter, job->sequence, &self->workers[job->worker].sorting,
                                 &data->sorted, error);
    if (data->records != NULL)
        return record_batch_seal(data->records, error);
    return !score_run_has_report(self) || sink_compress(self->report.rows, job->worker, &data->rows, error);
}

static bool store_rows(score_run *self, run_job *data, tilesift_error *error) {
    record_batch *records = data->records;
    data->records = NULL;
    if (records != NULL) /* The next block of a pipe may be long in coming. */
        return batch_stream_gather(self->stream, records, self->bytes_total == 0, error);
    if (self->sorter != NULL)
        return sorter_collect(self->sorter, &data->sorted, error);
    return !score_run_has_report(self) ||
           (report_output_check_size(&self->report, self->rows + data->row_count, error) &&
            sink_put(self->report.rows, &data->rows, error));
}

static bool begin_block(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    size_t size = chunk_text(&data->block->text).size;
    data->rejected = data->rows_before = 0;
    for (size_t i = 0; i < self->finding_count; i++)
        if (!block_notes_index(&data->notes[i], error))
            return false;
    summing_job_clear(&data->summed);
    if (!begin_rows(self, data, size / USUAL_LINE, error))
        return false;
    /* Growing by steps would copy the rows, and touch twice the pages. */
    if (streams_rows(self) && !self->makes_batches)
        buffer_reserve(&data->rows.bytes, USUAL_ROW_GROWTH * size);
    if (data->number == 0 && self->part.index <= 1 && streams_rows(self))
        row_form_append_start(score_run_form(self), &data->rows.bytes);
    list_walk_split(&self->walk, job);
    return true;
}

static bool end_block(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    row_fault_pass_on(&data->fault, data->block);
    return list_block_check(data->block, error) &&
           (self->pass != PASS_REPORT || summing_end_block(&self->summaries, job, &data->summed, error)) &&
           end_rows(self, job, error);
}

/* Rows that can be huge go out a few at a time. The pass then has one thread, so this job is the next in
 * order. */
static bool finish_batch(score_run *self, const pipeline_job *job, entry_batch *batch,
                         tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    if (self->rows_at_once == 0)
        return batch_tally_and_write(self, data, worker, batch, error);
    const selection all = batch->selected;
    for (size_t first = 0; first < all.count; first += self->rows_at_once) {
        batch->selected.count = MIN(all.count - first, self->rows_at_once);
        batch->selected.is_reordered = false;
        memcpy(batch->selected.rows, all.rows + first, batch->selected.count * sizeof *all.rows);
        lexicon_lookups_begin(worker->lookups, &self->lexicon, self->settings.isa, batch);
        if (!batch_tally_and_write(self, data, worker, batch, error) || !end_rows(self, job, error) ||
            !store_rows(self, data, error) ||
            (self->sorter != NULL && !sorter_make_room(self->sorter, error)) ||
            !monitor_check(&self->monitor, error))
            return false;
        self->rows += data->row_count;
        if (!begin_rows(self, data, 0, error))
            return false;
    }
    return true;
}

static bool process_block(void *context, pipeline_job *job, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    if (!begin_block(self, job, error))
        return false;
    for (; splitter_next(worker->splitter, &worker->batch); data->rows_before += worker->batch.count)
        if (!batch_score_and_select(self, data, worker, error) ||
            !finish_batch(self, job, &worker->batch, error))
            return false;
    return end_block(self, job, error);
}

/* A block of an early pass. Each goes only as far down the line as its question needs. */
static bool ask_about_block(void *context, pipeline_job *job, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    entry_batch *batch = &worker->batch;
    bool tests = self->pass >= PASS_DIFF;
    bool sorts = tests && (self->pass == PASS_TOP || self->ranks_repeats);
    if (!begin_block(self, job, error))
        return false;
    worker->entries.size = 0;
    for (; splitter_next(worker->splitter, batch); data->rows_before += batch->count) {
        if (!batch_score(self, data, worker, error))
            return false;
        selection all = batch->selected;
        if (!batch_filter(self, data, worker, error) ||
            (tests && !batch_test_conditions(self, data, worker, error)) ||
            (sorts && !batch_complete_fields(self, data, worker, batch, error)) ||
            !score_run_ask_about_rows(self, data, worker, &all, error))
            return false;
    }
    return (self->partitions == NULL ||
            partitions_divide(self->partitions, buffer_text(&worker->entries), &worker->sorting, error)) &&
           end_block(self, job, error);
}

/* The job's next batch that is not in use; NULL if memory ran out. */
static entry_batch *spare_batch(run_job *data) {
    if (data->batch_count == BUFFER_COUNT(entry_batch *, &data->batches)) {
        entry_batch *added =
            buffer_reserve(&data->batches, sizeof added) ? aligned_calloc(1, sizeof *added) : NULL;
        if (added == NULL)
            return NULL;
        buffer_append(&data->batches, &added, sizeof added);
    }
    return BUFFER_ITEMS(entry_batch *, &data->batches)[data->batch_count];
}

static checked_block block_to_check(const score_run *self, run_job *data) {
    return (checked_block){BUFFER_ITEMS(entry_batch *, &data->batches), data->batch_count,
                           score_run_finds_repeats(self) ? &data->keys : NULL, &data->checking};
}

static bool list_block_keys(void *context, pipeline_job *job, tilesift_error *error) {
    const score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    if (!begin_block(self, job, error))
        return false;
    key_list_clear(&data->keys);
    data->keys.stored_bytes = data->block->stored_bytes;
    for (data->batch_count = 0;; data->batch_count++) {
        entry_batch *batch = spare_batch(data);
        if (batch == NULL)
            return error_memory(error);
        if (!splitter_next(worker->splitter, batch))
            break;
        if (!batch_score_and_select(self, data, worker, error) ||
            !(self->seen != NULL
                  ? score_run_list_keys(self, worker, batch, &data->keys, error)
                  : !score_run_finds_repeats(self) || score_run_recall_duplicates(self, data, batch, error)))
            return false;
        data->rows_before += batch->count;
    }
    return self->seen == NULL ||
           (key_list_divide(&data->keys, self->seen->part_count, error) &&
            (self->task != TASK_CHECK || problems_mark_places(block_to_check(self, data), error)));
}

static bool find_repeats(void *context, pipeline_job *job, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    if (!word_set_add(self->seen, job->part, &data->keys, &self->monitor, error))
        return false;
    if (self->task == TASK_CHECK)
        word_set_keep_first_values(job->part, &data->keys);
    return true;
}

static bool process_first_entries(void *context, pipeline_job *job, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    for (size_t i = 0, answered = 0; i < data->batch_count; i++) {
        entry_batch *batch = BUFFER_ITEMS(entry_batch *, &data->batches)[i];
        size_t keyed = batch->selected.count;
        key_list_narrow(&data->keys, answered, &batch->selected);
        answered += keyed;
        lexicon_lookups_begin(worker->lookups, &self->lexicon, self->settings.isa, batch);
        if (!finish_batch(self, job, batch, error))
            return false;
    }
    return end_block(self, job, error);
}

static bool follow_order(void *context, pipeline_job *job, tilesift_error *error) {
    score_run *self = context;
    return problems_follow_order(&self->problems, block_to_check(self, &self->jobs[job->slot]), error);
}

static bool list_problems(void *context, pipeline_job *job, tilesift_error *error) {
    const score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    return problems_write(&self->problems, self->request->scorer, block_to_check(self, data),
                          &self->workers[job->worker].checking, &data->rows.bytes, &data->row_count, error) &&
           end_block(self, job, error);
}

static bool write_block(void *context, pipeline_job *job, list_block *block, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    if (!store_rows(self, data, error))
        return false;
    if (self->pass != PASS_REPORT)
        return true;
    if (!summing_add_block(&self->summaries, block, &data->summed, error))
        return false;
    self->rows += data->row_count;
    self->rejected += data->rejected;
    self->bytes_done += data->block->stored_bytes;
    /* A shard's total is an estimate. */
    if (data->block->last || (self->bytes_total > 0 && self->bytes_done >= self->bytes_total))
        self->bytes_total = self->bytes_done + !data->block->last;
    monitor_progress(&self->monitor, self->bytes_done, self->bytes_total);
    return true;
}

static pipeline plan_stages(score_run *self) {
    for (unsigned i = 0; i < self->walk.threads; i++)
        self->workers[i].splitter = &self->walk.splitters[i];
    pipeline plan = list_walk_plan(&self->walk);
    bool is_check = self->task == TASK_CHECK;
    if (self->pass != PASS_REPORT) {
        pipeline_add(&plan, ask_about_block, false, 1);
        return plan;
    }
    pipeline_add(&plan, self->seen != NULL || is_check ? list_block_keys : process_block, false, 1);
    if (self->seen != NULL)
        pipeline_add(&plan, find_repeats, true, self->seen->part_count);
    if (problem_is_sought(&self->problems, PROBLEM_UNSORTED))
        pipeline_add(&plan, follow_order, true, 1);
    if (self->seen != NULL || is_check)
        pipeline_add(&plan, is_check ? list_problems : process_first_entries, false, 1);
    return plan;
}

static bool make_room(score_run *self, tilesift_error *error) {
    grouping *groups = self->pass == PASS_REPORT ? self->summaries.groups : NULL;
    return (self->sorter == NULL || sorter_make_room(self->sorter, error)) &&
           (groups == NULL || grouping_make_room(groups, error)) &&
           (self->seen == NULL || !atomic_load(&self->seen->is_full) ||
            score_run_find_later_repeats(self, error));
}

bool score_run_pass(score_run *self, const line_counter *counter, tilesift_error *error) {
    self->walk =
        (list_walk){.reader = &self->reader,
                    .threads = self->pass == PASS_REPORT && self->rows_at_once > 0 ? 1 : self->threads,
                    .monitor = &self->monitor,
                    .saves_memory = sort_plan_saves_memory(&self->sorting),
                    .is_quiet = self->pass != PASS_REPORT,
                    .context = self,
                    .after_reading = note_block,
                    .before_counting = write_block};
    bool done = list_walk_open(&self->walk, error);
    if (counter != NULL)
        list_walk_resume(&self->walk, counter);
    else
        self->position = (pass_position){0};
    for (size_t i = 0; i < self->finding_count; i++)
        row_notes_rewind(&self->findings[i].notes);
    while (done && !self->position.has_read_all)
        done = list_walk_run(&self->walk, plan_stages(self), error) &&
               (self->position.has_read_all || make_room(self, error));
    list_walk_close(&self->walk);
    return done;
}
