/* The stages of a run. Blocks are read in order, go down the line of batches on any thread, and are written
 * in order. Looking for repeats breaks the line in two: between the halves, each part of the set sees the
 * blocks in order. `check` has a second half of its own. */
#include <inttypes.h>

#include "engine/run/run_state.h"
#include "reader/split/scored_batch.h"

enum { EXCEL_MAX_ROWS = 1048576, USUAL_ROW_GROWTH = 3, USUAL_LINE = 9 };

static bool note_block(void *context, pipeline_job *job, list_block *block, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    data->block = block;
    self->has_read_all = job->last;
    job->last |= self->sorter != NULL && atomic_load(&self->sorter->wants_pause);
    return self->task != TASK_CHECK || problems_name_list(&self->problems, block, &data->checking, error);
}

static bool wants_header(const score_run *self) {
    return self->part.index <= 1 && !self->options.no_header;
}

static void write_start(const score_run *self, buffer *out) {
    if (self->part.index <= 1 && self->task == TASK_CHECK)
        buffer_append_string(out, PROBLEMS_HEADER);
    else if (self->part.index <= 1)
        dialect_append_start(&self->writer.dialect, &self->columns, wants_header(self), out);
}

static bool streams_rows(const score_run *self) {
    return self->report != NULL && self->sorter == NULL;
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
            splitter_take_kept_fields(worker->splitter, data->block, &self->settings, batch, error)) &&
           conditions_apply(&self->conditions, batch, &worker->testing, error);
}

/* The second half. */
static bool tally_and_write(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                            tilesift_error *error) {
    /* A worker has room for the fields of one batch, so those that waited have lost theirs. */
    bool has_fields = self->conditions.needs_fields && self->seen == NULL;
    if (self->settings.kept != NULL && !has_fields &&
        !splitter_take_kept_fields(worker->splitter, data->block, &self->settings, batch, error))
        return false;
    if (!summing_add_batch(&self->summaries, (unsigned)(worker - self->workers), batch, &data->summed, error))
        return false;
    if (self->sorter != NULL)
        return sorter_add_batch(self->sorter, batch, &self->writer, &worker->writing, &worker->sorting,
                                error);
    data->row_count += batch->selected.count;
    if (self->makes_batches)
        return arrow_writer_write(&self->arrow, batch, &worker->writing.values, data->records, error);
    return self->report == NULL ||
           row_writer_write(&self->writer, batch, &worker->writing, &data->rows.bytes, NULL, error);
}

static bool begin_block(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    data->rows.bytes.size = data->row_count = data->rejected = 0;
    summing_job_clear(&data->summed);
    /* Growing by steps would copy the rows, and touch twice the pages. */
    if (streams_rows(self))
        buffer_reserve(&data->rows.bytes, USUAL_ROW_GROWTH * chunk_text(&data->block->text).size);
    if (job->sequence == 0 && streams_rows(self))
        write_start(self, &data->rows.bytes);
    list_walk_split(&self->walk, job);
    if (!self->makes_batches || self->sorter != NULL)
        return true;
    data->records = record_batch_new(&self->arrow.layout, chunk_text(&data->block->text).size / USUAL_LINE);
    return data->records != NULL || error_memory(error);
}

static bool end_block(const score_run *self, const pipeline_job *job, tilesift_error *error) {
    run_job *data = &self->jobs[job->slot];
    if (!list_block_check(data->block, error))
        return false;
    if (self->sorter != NULL)
        return sorter_sort_block(self->sorter, job->sequence, &self->workers[job->worker].sorting,
                                 &data->sorted, error);
    if (data->records != NULL)
        return record_batch_seal(data->records, error);
    return self->report == NULL || sink_compress(self->report, job->worker, &data->rows, error);
}

static bool process_block(void *context, pipeline_job *job, tilesift_error *error) {
    const score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    run_worker *worker = &self->workers[job->worker];
    if (!begin_block(self, job, error))
        return false;
    while (splitter_next(worker->splitter, &worker->batch))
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

static bool list_batch_keys(const score_run *self, run_worker *worker, const entry_batch *batch,
                            key_list *keys, tilesift_error *error) {
    if (self->options.unique_by == NULL)
        return key_list_add(keys, batch, batch->keys, error);
    column_values *values = &worker->testing.values;
    arena_reset(&values->storage);
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->request->scorer, batch, first);
        if (!column_compute(&alphagram_column, window, values, NULL))
            return error_memory(error);
        for (size_t i = 0; i < window.count; i++)
            worker->alphagrams[window.rows[i]] = values->keys[i];
    }
    return key_list_add(keys, batch, worker->alphagrams, error);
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
    for (data->batch_count = 0;; data->batch_count++) {
        entry_batch *batch = spare_batch(data);
        if (batch == NULL)
            return error_memory(error);
        if (!splitter_next(worker->splitter, batch))
            break;
        if (!score_and_select(self, data, worker, error) ||
            (self->seen != NULL && !list_batch_keys(self, worker, batch, &data->keys, error)))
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
                     error))
        return true;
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
    return self->report == NULL || (streams_rows(self) ? sink_put(self->report, &data->rows, error)
                                                       : sorter_collect(self->sorter, &data->sorted, error));
}

static bool write_block(void *context, pipeline_job *job, list_block *block, tilesift_error *error) {
    score_run *self = context;
    run_job *data = &self->jobs[job->slot];
    bool stored = store_rows(self, data, error);
    summing_pass_on_fault(&data->summed, block);
    if (!stored || !summing_add_block(&self->summaries, block, &data->summed, error))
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
    self->walk = (list_walk){.reader = &self->reader,
                             .threads = self->threads,
                             .monitor = &self->monitor,
                             .context = self,
                             .after_reading = note_block,
                             .before_counting = write_block};
    if (!list_walk_open(&self->walk, error))
        return false;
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
        if (!sorter_make_room(self->sorter, error))
            break;
    }
    return false;
}

static bool finish_report(score_run *self, tilesift_error *error) {
    if (self->sorter != NULL) {
        buffer start = {0};
        write_start(self, &start);
        bool written = sink_write(self->report, &start, error) &&
                       sorter_write(self->sorter, self->report, &self->rows, error);
        buffer_free(&start);
        if (!written)
            return false;
    }
    if (self->writer.dialect.excel && self->rows + wants_header(self) > EXCEL_MAX_ROWS)
        monitor_notice(&self->monitor,
                       "warning: the report has %" PRIu64 " rows, and Excel opens only 1,048,576; use --top, "
                       "a filter or --shard",
                       self->rows + wants_header(self));
    return true;
}

/* Nothing takes its name until everything is written. */
static bool finish(score_run *self, tilesift_error *error) {
    const score_request *request = self->request;
    summary_context context = {request->paths, request->count, request->scorer->tiles_name, self->identity};
    if ((self->report != NULL && !finish_report(self, error)) ||
        !summing_write(&self->summaries, &context, error) ||
        (self->report != NULL && !sink_commit(self->report, error)) ||
        !summary_files_commit(&self->summaries.files, error))
        return false;
    return true;
}

static bool answer(const score_run *self, tilesift_error *error) {
    static const char *const findings[][2] = {
        [TASK_SCORE] = {"entry was rejected", "entries were rejected"},
        [TASK_CHECK] = {"problem was found", "problems were found"},
        [TASK_DIFF] = {"spelling is in one list only", "spellings are in one list only"}};
    uint64_t count = self->task == TASK_SCORE ? self->rejected : self->rows;
    return count == 0 ||
           error_set(error, TILESIFT_NEGATIVE, "%" PRIu64 " %s", count, findings[self->task][count > 1]);
}

/* Gives a remedy to a lack of memory. */
static bool fail(const score_run *self, tilesift_error *error) {
    const score_request *request = self->request;
    if (error_lacks_remedy_for_memory(error) && self->sorter != NULL && self->task == TASK_SCORE)
        error_fill(error, TILESIFT_NO_MEMORY,
                   "out of memory while holding the rows to sort; give a smaller --memory, or use --top N or "
                   "a filter");
    else if (error_lacks_remedy_for_memory(error) && request->count > 0)
        error_memory_for(error, input_name(self->reader.file < self->reading.input.count
                                               ? self->reading.input.paths[self->reader.file]
                                               : request->paths[request->count - 1]));
    return false;
}

bool score_run_work(score_run *self, tilesift_error *error) {
    return (score_run_prepare(self, error) && run_stages(self, error) && finish(self, error) &&
            answer(self, error)) ||
           fail(self, error);
}

static bool execute(score_run *self, tilesift_error *error) {
    bool done = score_run_plan(self, error) ? score_run_work(self, error) : fail(self, error);
    score_run_release(self);
    return done;
}

bool score_run_execute(const score_request *request, tilesift_error *error) {
    return execute(&(score_run){.request = request, .task = TASK_SCORE}, error);
}

bool score_run_check(const score_request *request, const char *ignored, bool sorted, tilesift_error *error) {
    score_run self = {.request = request, .task = TASK_CHECK};
    return problem_finder_init(&self.problems, ignored, sorted, error) && execute(&self, error);
}

bool score_run_diff(const score_request *request, tilesift_error *error) {
    /* The first list names the kept fields, and it is the new one's that are wanted. */
    score_request new_first = *request;
    new_first.paths = (const char *const[]){request->paths[1], request->paths[0]};
    return execute(&(score_run){.request = &new_first, .task = TASK_DIFF}, error);
}

tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                     const tilesift_batch_options *options, const tilesift_run_options *run,
                                     tilesift_error *error) {
    return error_status(
        score_run_execute(&(score_request){scorer, paths, count, options, run, CHUNK_USUAL_SIZE, 0}, error),
        error);
}

/* `check` and `diff` have their own order and no summary, and `check` its own columns too. */
static bool check_task_options(const tilesift_batch_options *options, bool is_diff, tilesift_error *error) {
    if (options == NULL || options->report == NULL)
        return error_argument(error, "the rows need a place; set the option `report`");
    const tilesift_summary_outputs *summary = options->summary;
    const struct {
        const char *name;
        bool is_refused;
    } refusals[] = {{"summary", summary && (summary->json || summary->text || summary->html ||
                                            summary->letters || summary->groups)},
                    {"weight", options->weight != NULL},
                    {"by", options->by != NULL},
                    {"sort", options->sort != NULL},
                    {"top", options->top >= 0},
                    {"strict", options->strict},
                    {"shard", is_diff && options->shard != NULL},
                    {"columns", !is_diff && options->columns != NULL},
                    {"keep", !is_diff && options->keep != NULL},
                    {"to", !is_diff && options->to != NULL},
                    {"delimiter", !is_diff && options->delimiter != NULL},
                    {"no_header", !is_diff && options->no_header},
                    {"no_guard", !is_diff && options->no_guard},
                    {"excel", !is_diff && options->excel},
                    {"unique", !is_diff && options->unique},
                    {"unique_by", !is_diff && options->unique_by != NULL}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (refusals[i].is_refused)
            return error_argument(error, "%s does not take the option `%s`; leave it out",
                                  is_diff ? "diff" : "check", refusals[i].name);
    return true;
}

tilesift_status tilesift_check_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                     const char *ignore, bool sorted, const tilesift_batch_options *options,
                                     const tilesift_run_options *run, tilesift_error *error) {
    score_request request = {scorer, paths, count, options, run, CHUNK_USUAL_SIZE, 0};
    return error_status(
        check_task_options(options, false, error) && score_run_check(&request, ignore, sorted, error), error);
}

tilesift_status tilesift_diff_lists(const tilesift_scorer *scorer, const char *old_list, const char *new_list,
                                    const tilesift_batch_options *options, const tilesift_run_options *run,
                                    tilesift_error *error) {
    const char *const paths[] = {old_list, new_list};
    score_request request = {scorer, paths, COUNT_OF(paths), options, run, CHUNK_USUAL_SIZE, 0};
    return error_status(check_task_options(options, true, error) && score_run_diff(&request, error), error);
}
