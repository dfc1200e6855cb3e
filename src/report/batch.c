/* The stages of a batch: blocks are read in order, scored and formatted on any thread, and written in order.
 */
#include <inttypes.h>

#include "files/input_file.h"
#include "parallel/pipeline.h"
#include "report/batch_state.h"

enum { EXCEL_MOST_ROWS = 1048576, USUAL_ROW_GROWTH = 3 };

static bool read_block(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    list_block *block = &self->jobs[job->slot].block;
    job->postponed = prefetching_reader_is_held_up(self->reader.stream.input);
    if (!job->postponed) {
        if (!list_reader_next(&self->reader, block, error))
            return false;
        job->last = block->last;
        job->keep_thread = block->streaming;
    }
    job->wants_help = !job->last && prefetching_reader_wants_help(self->reader.stream.input);
    return true;
}

static bool read_ahead(void *context) {
    batch *self = context;
    return prefetching_reader_help(self->reader.stream.input);
}

static bool judge_and_filter(const batch *self, batch_job *data, batch_worker *worker,
                             tilesift_error *error) {
    const tilesift_scorer *scorer = self->request->scorer;
    scorer_space *space = &worker->space;
    if (!scorer_judge_slice(scorer, space, error))
        return false;
    data->block.tally.entries += (uint32_t)space->entries.count;
    if (self->monitor.options.notice != NULL)
        data->block.tally.unspellable += scorer_count_below(scorer, space, OUTCOME_BAD_CHAR + 1);
    if (self->options.strict)
        data->rejected += scorer_count_below(scorer, space, OUTCOME_OK);
    return filter_slice(&self->filter, space, &worker->key, error);
}

static bool list_spellings(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    batch_job *data = &self->jobs[job->slot];
    batch_worker *worker = &self->workers[job->worker];
    unique_marks_reset(&data->marks);
    for (slice_begin(&worker->space.entries, &data->block, &self->settings);
         slice_next(&worker->space.entries);)
        if (!judge_and_filter(self, data, worker, error) ||
            !unique_list_keys(&data->marks, self->request->scorer, &worker->space, error))
            return false;
    return true;
}

static bool find_repeats(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    return unique_look_up(&self->jobs[job->slot].marks, &self->seen, error);
}

static bool wants_header(const batch *self) {
    return self->part.index <= 1 && !self->options.no_header;
}

static void write_start(const batch *self, buffer *out) {
    if (self->part.index <= 1)
        rows_write_start(&self->format, wants_header(self), out);
}

static bool streams_rows(const batch *self) {
    return self->report != NULL && !self->ranking.active;
}

static bool score_block(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    batch_job *data = &self->jobs[job->slot];
    batch_worker *worker = &self->workers[job->worker];
    scorer_space *space = &worker->space;
    data->rows.bytes.size = data->best.count = data->row_count = data->rejected = 0;
    worker->source.file =
        self->reading.input.count > 0 ? input_name(self->reading.input.paths[data->block.file]) : "";
    worker->source.lines_before = data->block.lines_before;
    /* Growing by steps would copy the rows, and touch twice the pages. */
    if (streams_rows(self))
        buffer_reserve(&data->rows.bytes, USUAL_ROW_GROWTH * chunk_text(&data->block.text).size);
    if (job->sequence == 0 && streams_rows(self))
        write_start(self, &data->rows.bytes);
    for (slice_begin(&space->entries, &data->block, &self->settings); slice_next(&space->entries);) {
        if (!judge_and_filter(self, data, worker, error))
            return false;
        if (self->options.unique)
            unique_drop_repeats(&data->marks, space);
        if (worker->counts != NULL)
            tally_add(worker->counts, self->request->scorer, space, atomic_load(&self->best_floor),
                      &data->best);
        if (streams_rows(self))
            rows_write(&self->format, space, &worker->source, &data->rows.bytes);
        else if (self->report != NULL)
            ranking_offer(&self->ranking, &self->format, space, &worker->source, &data->rows.bytes);
        data->row_count += streams_rows(self) ? space->entries.count : 0;
    }
    return spelling_check(&space->spelled, error) &&
           (!streams_rows(self) || sink_compress(self->report, job->worker, &data->rows, error));
}

static bool write_block(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    batch_job *data = &self->jobs[job->slot];
    bool stored =
        self->report == NULL || (streams_rows(self) ? sink_put(self->report, &data->rows, error)
                                                    : ranking_add(&self->ranking, &data->rows.bytes, error));
    if (!stored || !list_tracker_add(&self->tracker, &data->block, error))
        return false;
    self->rows += data->row_count;
    self->rejected += data->rejected;
    self->counts.skipped_lines += data->block.heading_lines + data->block.tally.skipped;
    best_words_merge(&self->counts.best, &data->best);
    atomic_store(&self->best_floor, best_words_entry_score(&self->counts.best));
    self->bytes_done += data->block.stored_bytes;
    /* A shard's total is an estimate. */
    if (data->block.last || (self->bytes_total > 0 && self->bytes_done >= self->bytes_total))
        self->bytes_total = self->bytes_done + !data->block.last;
    monitor_progress(&self->monitor, self->bytes_done, self->bytes_total);
    return true;
}

static bool run_stages(batch *self, tilesift_error *error) {
    static const pipeline_stage usual[] = {{read_block, true}, {score_block, false}, {write_block, true}};
    static const pipeline_stage unique[] = {{read_block, true},
                                            {list_spellings, false},
                                            {find_repeats, true},
                                            {score_block, false},
                                            {write_block, true}};
    pipeline plan = {
        .context = self, .assist = read_ahead, .threads = self->threads, .monitor = &self->monitor};
    memcpy(plan.stages, self->options.unique ? unique : usual,
           self->options.unique ? sizeof unique : sizeof usual);
    return pipeline_run(&plan, error);
}

static bool finish_report(batch *self, tilesift_error *error) {
    if (self->ranking.active) {
        buffer start = {0};
        write_start(self, &start);
        bool written =
            sink_write(self->report, &start, error) &&
            ranking_write(&self->ranking, self->report, self->threads, &self->monitor, &self->rows, error);
        buffer_free(&start);
        if (!written)
            return false;
    }
    if (self->options.excel && self->rows + wants_header(self) > EXCEL_MOST_ROWS)
        monitor_notice(&self->monitor,
                       "warning: the report has %" PRIu64 " rows, and Excel opens only 1,048,576; use --top, "
                       "a filter or --shard",
                       self->rows + wants_header(self));
    return true;
}

/* Nothing takes its name until everything is written. */
static bool finish(batch *self, tilesift_error *error) {
    const batch_request *request = self->request;
    summary_context context = {request->paths, request->count, request->scorer->tiles_name, self->identity};
    for (unsigned i = 0; self->summaries.any && i < self->threads; i++)
        summary_add_tally(&self->counts, self->workers[i].counts);
    if ((self->report != NULL && !finish_report(self, error)) ||
        !summary_files_write(&self->summaries, &self->counts, &context, error) ||
        (self->report != NULL && !sink_commit(self->report, error)) ||
        !summary_files_commit(&self->summaries, error))
        return false;
    return self->rejected == 0 ||
           error_set(error, TILESIFT_NEGATIVE, "%" PRIu64 " %s rejected", self->rejected,
                     self->rejected == 1 ? "entry was" : "entries were");
}

bool batch_run(const batch_request *request, tilesift_error *error) {
    batch self = {.request = request, .options = TILESIFT_BATCH_OPTIONS_INIT};
    bool done = batch_prepare(&self, error) && run_stages(&self, error) && finish(&self, error);
    if (!done && error->status == TILESIFT_NO_MEMORY && self.ranking.active)
        ranking_explain_memory(&self.ranking, error);
    batch_release(&self);
    return done;
}

tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                     const tilesift_batch_options *options, const tilesift_run_options *run,
                                     tilesift_error *error) {
    return error_status(
        batch_run(&(batch_request){scorer, paths, count, options, run, CHUNK_USUAL_SIZE}, error), error);
}
