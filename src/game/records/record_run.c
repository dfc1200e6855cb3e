#include "game/records/record_run.h"

#include <stdlib.h>

#include "core/parallel/threads.h"
#include "io/codecs/jobs.h"
#include "io/files/input_file.h"
#include "io/text/text_file.h"

typedef struct {
    const record_request *request;
    const record_task *task;
    monitor monitor;
    pthread_mutex_t reporting; /* as one record may learn while the results of another are written */
    rules_cache cache;
    char *spaces;
    sink *rows;
    sink *page;
    size_t started;
    size_t finished;
    size_t readable;
    uint64_t faults;
    tilesift_error last_fault; /* of an unreadable record */
} run_state;

typedef struct {
    run_state *run;
    size_t number;
    record_file file;
    record_results results;
    buffer notices; /* each with a NUL; they wait for the record's turn */
    tilesift_error fault;
} record_job;

static bool take_path(void *context, void *described, bool *last, tilesift_error *error) {
    (void)error;
    run_state *self = context;
    record_job *job = described;
    job->run = self;
    job->number = ++self->started;
    *last = self->started == self->request->count;
    return true;
}

static void hold_notice(void *job, const char *message) {
    buffer_append(&((record_job *)job)->notices, message, strlen(message) + 1);
}

static void pass_on_progress(void *job, uint64_t done, uint64_t total) {
    run_state *run = ((record_job *)job)->run;
    pthread_mutex_lock(&run->reporting);
    monitor_progress(&run->monitor, done, total);
    pthread_mutex_unlock(&run->reporting);
}

static bool is_cancelled(void *job) {
    tilesift_error ignored;
    return !monitor_check(&((const record_job *)job)->run->monitor, &ignored);
}

static bool work_on_record(void *context, void *described, unsigned worker, buffer *out,
                           tilesift_error *error) {
    (void)out;
    run_state *self = context;
    record_job *job = described;
    const char *path = self->request->paths[job->number - 1];
    monitor watcher = {.options = {.threads = self->monitor.options.threads,
                                   .context = job,
                                   .notice = hold_notice,
                                   .progress = pass_on_progress,
                                   .cancelled = is_cancelled}};
    job->file.name = input_name(path);
    job->file.options_are_wrong = false;
    job->file.stored.size = job->notices.size = job->results.rows.size = job->results.page.size = 0;
    job->results.faults = 0;
    if (text_file_read_bytes(path, TEXT_FILE_LIMIT, &job->file.stored, &job->fault) &&
        record_file_decode(&job->file, &self->cache, &watcher, &job->fault) &&
        self->task->work(self->request, &job->file, job->number,
                         self->spaces + worker * self->task->space_size, &watcher, &job->results,
                         &job->fault))
        job->fault.status = TILESIFT_OK;
    if (job->file.options_are_wrong || job->fault.status == TILESIFT_NO_MEMORY ||
        job->fault.status == TILESIFT_CANCELLED)
        return *error = job->fault, false;
    return buffer_check(&job->notices, error);
}

static bool write_text(sink *out, const char *content, tilesift_error *error) {
    buffer bytes = {0};
    buffer_append_string(&bytes, content);
    bool written = sink_write(out, &bytes, error);
    buffer_free(&bytes);
    return written;
}

/* Nothing is written until there is a result, so that a run with none leaves no trace. */
static bool start_outputs(const run_state *self, tilesift_error *error) {
    buffer start = {0};
    if (self->page != NULL)
        self->task->start_page(&start);
    bool written = write_text(self->rows, self->task->header, error) &&
                   (self->page == NULL || sink_write(self->page, &start, error));
    buffer_free(&start);
    return written;
}

static void pass_on_last_fault(const run_state *self) {
    const tilesift_run_options *run = &self->monitor.options;
    if (self->last_fault.status == TILESIFT_OK)
        return;
    if (run->skipped != NULL) {
        run->skipped(run->context, self->last_fault.message);
    } else if (run->notice != NULL) {
        /* monitor_notice would not keep the lines of its offers. */
        tilesift_error warning = self->last_fault;
        error_locate(&warning, "warning", 0);
        run->notice(run->context, warning.message);
    }
}

static bool report_on_record(run_state *self, const record_job *job, tilesift_error *error) {
    for (size_t at = 0; at < job->notices.size; at += strlen(job->notices.data + at) + 1)
        monitor_notice(&self->monitor, "%s", job->notices.data + at);
    monitor_progress(&self->monitor, ++self->finished, self->request->count);
    if (job->fault.status != TILESIFT_OK) {
        pass_on_last_fault(self);
        self->last_fault = job->fault;
        return true;
    }
    self->faults += job->results.faults;
    return (self->readable++ > 0 || start_outputs(self, error)) &&
           sink_write(self->rows, &job->results.rows, error) &&
           (self->page == NULL || sink_write(self->page, &job->results.page, error));
}

static bool write_results(void *context, void *described, const sink_block *written, tilesift_error *error) {
    (void)written;
    run_state *self = context;
    pthread_mutex_lock(&self->reporting);
    bool done = report_on_record(self, described, error);
    pthread_mutex_unlock(&self->reporting);
    return done;
}

static void release_job(void *described) {
    record_job *job = described;
    record_file_free(&job->file);
    buffer_free(&job->results.rows);
    buffer_free(&job->results.page);
    buffer_free(&job->notices);
}

static bool open_outputs(run_state *self, tilesift_error *error) {
    const record_request *request = self->request;
    for (size_t i = 0; i < request->count; i++)
        if (!output_check_not_input(request->output, request->paths[i], error) ||
            !output_check_not_input(request->html, request->paths[i], error))
            return false;
    return sink_open(&(sink_plan){request->output, OUTPUT_REPLACE, 1, &self->monitor}, &self->rows, error) &&
           (request->html == NULL ||
            (output_check_distinct(request->html, request->output, error) &&
             sink_open(&(sink_plan){request->html, OUTPUT_REPLACE, 1, &self->monitor}, &self->page, error)));
}

static bool run_jobs(run_state *self, tilesift_error *error) {
    /* A single record leaves the threads to its task. */
    unsigned threads = self->request->count > 1 ? threads_choose(self->monitor.options.threads) : 1;
    if ((self->spaces = calloc(threads, self->task->space_size + 1)) == NULL)
        return error_memory(error);
    job_plan plan = {self,    sizeof(record_job), take_path, work_on_record, write_results, release_job,
                     threads, &self->monitor,     false};
    bool done = jobs_write(&plan, NULL, error);
    for (unsigned i = 0; self->task->free_space != NULL && i < threads; i++)
        self->task->free_space(self->spaces + i * self->task->space_size);
    free(self->spaces);
    return done;
}

static bool commit_outputs(const run_state *self, tilesift_error *error) {
    return self->readable == 0 ||
           ((self->page == NULL ||
             (write_text(self->page, self->task->page_end, error) && sink_commit(self->page, error))) &&
            sink_commit(self->rows, error));
}

bool record_run(const record_request *request, const record_task *task, uint64_t *faults,
                tilesift_error *error) {
    run_state self = {.request = request, .task = task, .reporting = PTHREAD_MUTEX_INITIALIZER};
    rules_cache_init(&self.cache, request->rules, task->needs_search, request->output);
    self.cache.needs_alphagrams = task->needs_search;
    self.cache.usual_strategy = STRATEGY_LEARNED;
    self.cache.outputs[1] = request->html;
    bool done = (request->count > 0 || error_argument(error, "no record was given")) &&
                monitor_init(&self.monitor, request->run, error) && open_outputs(&self, error) &&
                run_jobs(&self, error) && commit_outputs(&self, error);
    if (!done)
        pass_on_last_fault(&self);
    else if (self.last_fault.status != TILESIFT_OK)
        *error = self.last_fault;
    sink_close(self.rows);
    sink_close(self.page);
    rules_cache_free(&self.cache);
    *faults = self.faults;
    return done && self.last_fault.status == TILESIFT_OK;
}
