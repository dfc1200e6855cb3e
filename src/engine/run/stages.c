/* The stages of a run. Blocks are read in order, go down the line of batches on any thread, and are written
 * in order. Looking for repeats breaks the line in two: between the halves, each part of the set sees the
 * blocks in order. `check` has a second half of its own. */
#include "engine/run/run_state.h"
#include "reader/split/scored_batch.h"

enum { USUAL_ROW_GROWTH = 3, USUAL_LINE = 9 };

static bool note_block(void *context, pipeline_job *job, list_block *block, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    data->block = block;
    data->number = self->block_count++;
    self->has_read_all = job->last;
    job->last |= self->sorter != NULL && atomic_load(&self->sorter->wants_pause);
    job->last |= self->summaries.groups != NULL && grouping_wants_pause(self->summaries.groups);
    if (self->ranks_repeats && self->pass == PASS_REPORT)
        return row_notes_take_block(&self->losers, data->number, &data->losers, error);
    return self->task != TASK_CHECK || problems_name_list(&self->problems, block, &data->checking, error);
}

static bool streams_rows(const score_run *self) {
    return score_run_has_report(self) && self->sorter == NULL;
}

/* Rows then need not be made, to be taken apart again. */
static bool fills_columns(const score_run *self) {
    return self->makes_batches && self->sorter == NULL && self->task != TASK_CHECK;
}

static bool take_fields(const score_run *self, const run_job *data, run_worker *worker, entry_batch *batch,
                        tilesift_error *error) {
    batch->joined = worker->joined;
    return (self->kept.count == 0 && !self->kept.keeps_all) ||
           splitter_take_kept_fields(worker->splitter, data->block, &self->settings, batch, error);
}

static bool find_fields(const score_run *self, const run_job *data, run_worker *worker, entry_batch *batch,
                        tilesift_error *error) {
    return take_fields(self, data, worker, batch, error) &&
           (self->joins.count == 0 || joins_look_up(&self->joins, batch, &worker->keys, error));
}

static bool check_fields(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                         unsigned uses, tilesift_error *error) {
    return fields_check((field_check){self->request->scorer, &self->columns, 0, uses}, batch, &worker->fields,
                        &data->fault, error);
}

/* The first half of the line, for the batch that has just been split. */
static bool score_and_select(const score_run *self, run_job *data, run_worker *worker,
                             tilesift_error *error) {
    const tilesift_scorer *scorer = self->request->scorer;
    entry_batch *batch = worker->splitter->batch;
    if (!scorer_judge_batch(scorer, worker->splitter, self->needs & NEEDS_KEYS, &worker->scoring, error))
        return false;
    if (self->monitor.options.notice != NULL)
        scorer_tally_entries(scorer, batch, &data->block->tally);
    if (self->options.strict)
        data->rejected += scorer_kernel(scorer)->count_below(batch->verdicts, batch->count, OUTCOME_OK);
    lexicon_lookups_begin(worker->lookups, &self->lexicon, scorer->isa, batch);
    return filters_apply(&self->filters, batch, &worker->keys, error) &&
           (self->task != TASK_DIFF ||
            list_filter_apply((list_filter){self->editions[!batch->file_number], false}, batch, &worker->keys,
                              error)) &&
           (!self->conditions.needs_fields ||
            (find_fields(self, data, worker, batch, error) &&
             check_fields(self, data, worker, batch, FIELD_IS_TESTED, error))) &&
           conditions_apply(&self->conditions, batch, &worker->testing, error);
}

/* The second half. */
static bool tally_and_write(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                            tilesift_error *error) {
    /* A worker has room for the fields of one batch, so those that waited have lost theirs. */
    bool has_fields = self->conditions.needs_fields && self->seen == NULL;
    if (self->settings.kept != NULL &&
        (!(has_fields || find_fields(self, data, worker, batch, error)) ||
         !check_fields(self, data, worker, batch, FIELD_IS_COUNTED | FIELD_IS_TYPED, error)))
        return false;
    if (self->pass == PASS_REPEATS)
        return score_run_add_contenders(self, data, worker, error);
    if (self->ranks_repeats)
        score_run_drop_losers(data, batch);
    if (self->options.partial && score_run_has_report(self))
        return score_run_add_partial_rows(self, data, worker, batch, error);
    if (!summing_add_batch(&self->summaries, (unsigned)(worker - self->workers), batch, &worker->fields,
                           &data->summed, &data->fault, error))
        return false;
    if (self->sorter != NULL)
        return sorter_add_batch(self->sorter, batch, &self->writer, &worker->writing, &worker->sorting,
                                error);
    data->row_count += batch->selected.count;
    if (fills_columns(self))
        return arrow_write(&self->writer, batch, &worker->writing.values, data->records, error);
    return !score_run_has_report(self) ||
           row_writer_write(&self->writer, batch, &worker->writing, &data->rows.bytes, NULL, error);
}

static bool begin_block(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    data->rows.bytes.size = data->row_count = data->rejected = data->rows_before = 0;
    data->later_losers = buffer_text(&data->losers);
    summing_job_clear(&data->summed);
    /* Growing by steps would copy the rows, and touch twice the pages. */
    if (streams_rows(self) && !self->makes_batches)
        buffer_reserve(&data->rows.bytes, USUAL_ROW_GROWTH * chunk_text(&data->block->text).size);
    if (data->number == 0 && self->part.index <= 1 && streams_rows(self))
        row_form_append_start(score_run_form(self), &data->rows.bytes);
    list_walk_split(&self->walk, job);
    if (!fills_columns(self))
        return true;
    data->records =
        record_batch_new(&self->writer.form.layout, chunk_text(&data->block->text).size / USUAL_LINE);
    return data->records != NULL || error_memory(error);
}

static bool end_block(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    row_fault_pass_on(&data->fault, data->block);
    if (!list_block_check(data->block, error) ||
        (self->pass == PASS_REPORT && !summing_end_block(&self->summaries, job, &data->summed, error)))
        return false;
    if (self->sorter != NULL)
        return sorter_sort_block(self->sorter, job->sequence, &self->workers[job->worker].sorting,
                                 &data->sorted, error);
    if (data->records != NULL)
        return record_batch_seal(data->records, error);
    return !score_run_has_report(self) || sink_compress(self->report.rows, job->worker, &data->rows, error);
}

static bool process_block(void *context, pipeline_job *job, tilesift_error *error) {
    const score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    if (!begin_block(self, job, error))
        return false;
    for (; splitter_next(worker->splitter, &worker->batch); data->rows_before += worker->batch.count)
        if (!score_and_select(self, data, worker, error) ||
            !tally_and_write(self, data, worker, &worker->batch, error))
            return false;
    return end_block(self, job, error);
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
                           self->seen != NULL ? &data->keys : NULL, &data->checking};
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
        if (!score_and_select(self, data, worker, error) ||
            (self->seen != NULL && !score_run_list_keys(self, worker, batch, &data->keys, error)))
            return false;
    }
    return self->seen == NULL ||
           (key_list_divide(&data->keys, self->seen->part_count, error) &&
            (self->task != TASK_CHECK || problems_mark_places(block_to_check(self, data), error)));
}

static bool find_repeats(void *context, pipeline_job *job, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    bool is_old_list = self->task == TASK_DIFF && data->block->file > 0;
    if (word_set_add(is_old_list ? self->seen_in_old : self->seen, job->part, &data->keys, &self->monitor,
                     error)) {
        if (self->task == TASK_CHECK)
            word_set_keep_first_values(job->part, &data->keys);
        return true;
    }
    if (error->status == TILESIFT_NO_MEMORY && self->task != TASK_DIFF)
        error_fill(error, TILESIFT_NO_MEMORY, "out of memory for %s",
                   self->task == TASK_CHECK ? "finding duplicates; give --ignore duplicate"
                                            : "--unique; filter the list first, or use `sort -u`");
    return false;
}

static bool process_first_entries(void *context, pipeline_job *job, tilesift_error *error) {
    const score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    for (size_t i = 0, answered = 0; i < data->batch_count; i++) {
        entry_batch *batch = BUFFER_ITEMS(entry_batch *, &data->batches)[i];
        size_t keyed = batch->selected.count;
        key_list_narrow(&data->keys, answered, &batch->selected);
        answered += keyed;
        lexicon_lookups_begin(worker->lookups, &self->lexicon, self->settings.isa, batch);
        if (!tally_and_write(self, data, worker, batch, error))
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

static bool run_stages(score_run *self, tilesift_error *error) {
    for (unsigned i = 0; i < self->threads; i++)
        self->workers[i].splitter = &self->walk.splitters[i];
    pipeline plan = list_walk_plan(&self->walk);
    bool is_check = self->task == TASK_CHECK;
    pipeline_add(&plan, self->seen != NULL || is_check ? list_block_keys : process_block, false, 1);
    if (self->seen != NULL)
        pipeline_add(&plan, find_repeats, true, self->seen->part_count);
    if (problem_is_sought(&self->problems, PROBLEM_UNSORTED))
        pipeline_add(&plan, follow_order, true, 1);
    if (self->seen != NULL || is_check)
        pipeline_add(&plan, is_check ? list_problems : process_first_entries, false, 1);
    /* Only a sorter stops the pipeline before the end of the input. */
    while (list_walk_run(&self->walk, plan, error)) {
        if (self->has_read_all)
            return true;
        if ((self->sorter != NULL && !sorter_make_room(self->sorter, error)) ||
            (self->summaries.groups != NULL && !grouping_make_room(self->summaries.groups, error)))
            break;
    }
    return false;
}

bool score_run_pass(score_run *self, tilesift_error *error) {
    self->block_count = 0;
    self->walk = (list_walk){.reader = &self->reader,
                             .threads = self->threads,
                             .monitor = &self->monitor,
                             .is_quiet = self->pass != PASS_REPORT,
                             .context = self,
                             .after_reading = note_block,
                             .before_counting = write_block};
    bool done = list_walk_open(&self->walk, error) && run_stages(self, error);
    list_walk_close(&self->walk);
    return done;
}
