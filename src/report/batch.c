/* Blocks are read in order, scored and formatted on any thread, and written in order. */
#include "report/batch.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/options.h"
#include "io/input_file.h"
#include "lists/reader.h"
#include "lists/tracker.h"
#include "parallel/pipeline.h"
#include "parallel/threads.h"
#include "report/rows.h"
#include "report/summary_files.h"

typedef struct {
    list_block block;
    sink_block rows;
    best_words best;
    uint64_t rejected;
} job_data;

typedef struct {
    scorer_space space;
    tally *counts;
} worker_data;

typedef struct {
    const batch_request *request;
    tilesift_batch_options options;
    monitor monitor;
    unsigned threads;
    list_settings settings;
    list_reader reader;
    list_tracker tracker;
    row_format format;
    sink *report;
    summary_files summaries;
    summary counts;
    atomic_uint best_floor;
    job_data *jobs;
    worker_data *workers;
    uint64_t rejected;
    uint64_t bytes_done;
    uint64_t bytes_total;
} batch;

static bool read_block(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    list_block *block = &self->jobs[job->slot].block;
    job->postponed = feed_is_held_up(self->reader.feed);
    if (!job->postponed) {
        if (!list_reader_next(&self->reader, block, error))
            return false;
        job->last = block->last;
        job->keep_thread = block->streaming;
    }
    job->wants_help = !job->last && feed_wants_help(self->reader.feed);
    return true;
}

static bool read_ahead(void *context) {
    batch *self = context;
    return feed_help(self->reader.feed);
}

static bool score_block(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    job_data *data = &self->jobs[job->slot];
    worker_data *worker = &self->workers[job->worker];
    scorer_space *space = &worker->space;
    data->rows.bytes.size = data->best.count = data->rejected = 0;
    if (job->sequence == 0 && self->report != NULL && !self->options.no_header)
        rows_write_header(&self->format, &data->rows.bytes);
    for (slice_begin(&space->entries, &data->block, &self->settings); slice_next(&space->entries);) {
        if (!scorer_judge_slice(self->request->scorer, space, error))
            return false;
        for (size_t i = 0; self->options.strict && i < space->entries.count; i++)
            data->rejected += !verdict_is_ok(space->kernel.verdicts[i]);
        if (worker->counts != NULL)
            tally_add(worker->counts, space, atomic_load(&self->best_floor), &data->best);
        if (self->report != NULL)
            rows_write(&self->format, space, &data->rows.bytes);
    }
    return self->report == NULL || sink_pack(self->report, job->worker, &data->rows, error);
}

static bool write_block(void *context, pipeline_job *job, tilesift_error *error) {
    batch *self = context;
    job_data *data = &self->jobs[job->slot];
    if ((self->report != NULL && !sink_put(self->report, &data->rows, error)) ||
        !list_tracker_add(&self->tracker, &data->block, error))
        return false;
    self->rejected += data->rejected;
    self->counts.skipped_lines += data->block.tally.skipped;
    best_words_merge(&self->counts.best, &data->best);
    atomic_store(&self->best_floor, best_words_entry_score(&self->counts.best));
    self->bytes_done += data->block.stored_bytes;
    monitor_progress(&self->monitor, self->bytes_done, self->bytes_total);
    return true;
}

static bool check_paths(batch *self, tilesift_error *error) {
    bool all_sized = true;
    for (size_t i = 0; i < self->request->count; i++) {
        const char *path = self->request->paths[i];
        uint64_t size = 0;
        if (!input_check(path, &size, error) || !output_check_not_input(self->options.report, path, error) ||
            !summary_files_check_not_input(&self->summaries, path, error))
            return false;
        self->bytes_total += size;
        all_sized &= size > 0;
    }
    self->bytes_total *= all_sized;
    return self->request->count > 0 || error_argument(error, "no list was given");
}

static bool allocate(batch *self, tilesift_error *error) {
    unsigned highest_score = self->request->scorer->highest_score;
    self->jobs = calloc(pipeline_slots(self->threads), sizeof *self->jobs);
    self->workers = calloc(self->threads, sizeof *self->workers);
    if (self->jobs == NULL || self->workers == NULL)
        return error_memory(error);
    for (unsigned i = 0; self->summaries.any && i < self->threads; i++)
        if ((self->workers[i].counts = tally_new(highest_score)) == NULL)
            return error_memory(error);
    return summary_init(&self->counts, highest_score, error);
}

static bool prepare(batch *self, tilesift_error *error) {
    const batch_request *request = self->request;
    if (!options_adopt(&self->options, sizeof self->options, request->options, error) ||
        !monitor_init(&self->monitor, request->run, error) ||
        !summary_files_choose(&self->summaries, self->options.summary, error))
        return false;
    self->threads = threads_choose(self->monitor.options.threads);
    self->settings =
        (list_settings){self->options.keep_comments, &request->scorer->fallback, request->scorer->isa};
    self->tracker =
        (list_tracker){.paths = request->paths, .settings = &self->settings, .monitor = &self->monitor};
    feed_plan input = {request->paths, request->count,    request->chunk_size,
                       &self->monitor, self->threads - 1, 0};
    sink_plan output = {self->options.report, OUTPUT_REPLACE, self->threads, &self->monitor};
    return check_paths(self, error) && allocate(self, error) &&
           row_format_init(&self->format, request->scorer, !self->options.no_guard, error) &&
           list_reader_open(&self->reader, &input, &self->settings, error) &&
           (output.path == NULL || sink_open(&output, &self->report, error)) &&
           summary_files_open(&self->summaries, &self->monitor, error);
}

static bool finish(batch *self, tilesift_error *error) {
    for (unsigned i = 0; self->summaries.any && i < self->threads; i++)
        summary_add_tally(&self->counts, self->workers[i].counts);
    if (!summary_files_write(&self->summaries, &self->counts, error) ||
        (self->report != NULL && !sink_commit(self->report, error)) ||
        !summary_files_commit(&self->summaries, error))
        return false;
    return self->rejected == 0 ||
           error_set(error, TILESIFT_NEGATIVE, "%" PRIu64 " %s rejected", self->rejected,
                     self->rejected == 1 ? "entry was" : "entries were");
}

static void release(batch *self) {
    for (size_t i = 0; self->jobs != NULL && i < pipeline_slots(self->threads); i++) {
        buffer_free(&self->jobs[i].block.text.bytes);
        sink_block_free(&self->jobs[i].rows);
        best_words_free(&self->jobs[i].best);
    }
    for (unsigned i = 0; self->workers != NULL && i < self->threads; i++) {
        scorer_space_free(&self->workers[i].space);
        free(self->workers[i].counts);
    }
    free(self->jobs);
    free(self->workers);
    summary_free(&self->counts);
    summary_files_close(&self->summaries);
    sink_close(self->report);
    row_format_free(&self->format);
    list_reader_close(&self->reader);
}

bool batch_run(const batch_request *request, tilesift_error *error) {
    batch self = {.request = request, .options = TILESIFT_BATCH_OPTIONS_INIT};
    bool done =
        prepare(&self, error) &&
        pipeline_run(&(pipeline){.context = &self,
                                 .stages = {{read_block, true}, {score_block, false}, {write_block, true}},
                                 .assist = read_ahead,
                                 .threads = self.threads,
                                 .monitor = &self.monitor},
                     error) &&
        finish(&self, error);
    release(&self);
    return done;
}

tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                     const tilesift_batch_options *options, const tilesift_run_options *run,
                                     tilesift_error *error) {
    return error_status(
        batch_run(&(batch_request){scorer, paths, count, options, run, CHUNK_USUAL_SIZE}, error), error);
}
