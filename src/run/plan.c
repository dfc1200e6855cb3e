/* Checking a run's options and paths before any work, and releasing it after. */
#include "run/run_state.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "files/input_file.h"
#include "parallel/cgroup.h"
#include "parallel/pipeline.h"
#include "parallel/threads.h"
#include "run/input_settings.h"
#include "shards/identity.h"

static uint64_t default_memory(void) {
    uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t allowed = cgroup_memory_limit(OWN_CGROUP);
    return MIN(machine, allowed) / 4;
}

static bool is_sorted(const tilesift_batch_options *options) {
    return options->sort != NULL || options->top >= 0;
}

static bool choose_sort_limits(score_run *self, tilesift_error *error) {
    enum { LEAST_MEMORY = 16 << 20 };
    const tilesift_batch_options *options = &self->options;
    uint64_t memory = options->memory == NULL && is_sorted(options) ? default_memory() : 0;
    if (options->memory != NULL && !(size_parse(text_of(options->memory), &memory) && memory >= LEAST_MEMORY))
        return error_argument(
            error, "--memory: '%s' is no good; give 16M or more as a whole number, such as 1500M or 2G",
            options->memory);
    memory = MAX(memory, LEAST_MEMORY);
    self->sorting = (sort_plan){.limit = options->top >= 0 ? (size_t)options->top : SIZE_MAX,
                                .memory = (size_t)MIN(memory, SIZE_MAX / 2),
                                .threads = self->threads,
                                .monitor = &self->monitor};
    if (is_sorted(options))
        self->threads = self->sorting.threads = sorter_most_threads(&self->sorting);
    if (self->request->sort_memory > 0)
        self->sorting.memory = self->request->sort_memory;
    return number_check(options->top, -1, INT_MAX, "--top", error);
}

static bool choose_reading(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const score_request *request = self->request;
    size_t chunk_size =
        options->sort ? sorter_block_size(&self->sorting, request->chunk_size) : request->chunk_size;
    self->kept = (kept_fields){.typed = options->keep, .weight = options->weight, .monitor = &self->monitor};
    self->reading = (reader_plan){
        .input = {request->paths, request->count, chunk_size, &self->monitor, self->threads - 1, 0},
        .settings = &self->settings,
    };
    self->tracker.plan = &self->reading;
    if (!input_settings_choose(&self->settings, request->scorer, options, error))
        return false;
    self->settings.kept = options->keep || options->weight ? &self->kept : NULL;
    return side_settings_choose(&self->side_settings, request->scorer, options, error);
}

static bool choose_shard(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const char *clash = options->sort       ? "--sort"
                        : options->top >= 0 ? "--top"
                        : options->unique   ? "--unique"
                                            : NULL;
    if (options->shard != NULL && clash != NULL)
        return error_argument(
            error, "%s needs the whole input, so it cannot go with --shard; apply it to the joined reports",
            clash);
    if (!shard_choose(&self->part, options->shard, error))
        return false;
    self->options.report = shard_expand(self->part, options->report, &self->report_path);
    return buffer_check(&self->report_path, error);
}

static bool check_not_overwritten(const score_run *self, const char *input, tilesift_error *error) {
    return output_check_not_input(self->options.report, input, error) &&
           summary_files_check_not_input(&self->summaries.files, input, error);
}

/* What one of them read, the other would lack. */
static bool check_streams_apart(const score_run *self, const char *path, size_t later_lists,
                                tilesift_error *error) {
    const char *others[] = {self->options.exclude, self->options.lexicon, self->request->scorer->tiles_file};
    for (size_t i = COUNT_OF(others) - later_lists; path != NULL && i < COUNT_OF(others); i++)
        if (others[i] != NULL && inputs_share_a_stream(path, others[i]))
            return error_argument(error,
                                  "%s: standard input or a pipe can be read only once, so it cannot also "
                                  "serve for --lexicon, --exclude or --tiles; name a file",
                                  input_name(others[i]));
    return true;
}

static bool check_paths(score_run *self, tilesift_error *error) {
    const char *lists[] = {self->options.exclude, self->options.lexicon};
    bool all_sized = true;
    for (size_t i = 0; i < self->request->count; i++) {
        const char *path = self->request->paths[i];
        uint64_t size = 0;
        if (!input_check(path, &size, error) || !check_not_overwritten(self, path, error) ||
            !check_streams_apart(self, path, COUNT_OF(lists) + 1, error))
            return false;
        self->bytes_total += size;
        all_sized &= size > 0;
    }
    if (!all_sized)
        self->bytes_total = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i] != NULL && path_is_standard(lists[i]) && self->part.count > 0)
            return error_argument(error,
                                  "standard input cannot serve for --lexicon or --exclude here; name a file");
        if (!check_streams_apart(self, lists[i], COUNT_OF(lists) - i, error) ||
            !check_not_overwritten(self, lists[i], error))
            return false;
    }
    return (self->request->count > 0 || error_argument(error, "no list was given")) &&
           check_not_overwritten(self, self->request->scorer->tiles_file, error) &&
           summary_files_check_apart(&self->summaries.files, self->options.report, error);
}

/* The kept fields are those of the first file, whichever part of the input this run has. */
static bool learn_fields(score_run *self, tilesift_error *error) {
    reader_plan plan = self->reading;
    plan.counts_lines = true;
    /* The input may be slow to come, and a mistyped option should not wait for it. */
    report_dialect trial;
    if (!dialect_init(&trial, &self->options, error) || !list_reader_open(&self->reader, &plan, error) ||
        !list_reader_peek(&self->reader, error))
        return false;
    if (self->part.count > 0) {
        list_reader_close(&self->reader);
        self->reader = (list_reader){0};
    }
    return true;
}

static bool choose_columns(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const tilesift_scorer *scorer = self->request->scorer;
    if (!catalog_init(&self->columns, options->columns, &self->kept, error) ||
        !row_writer_init(&self->writer, scorer, &self->columns, options, error) ||
        (is_sorted(options) && !sort_order_parse(&self->sorting.order, scorer, &self->columns,
                                                 options->sort ? options->sort : "score", error)))
        return false;
    unsigned needs = options->report != NULL ? self->writer.needs | self->sorting.order.needs : 0;
    if (!summing_prepare(&self->summaries, &self->columns, self->threads, &needs, error))
        return false;
    self->needs_keys = (needs & NEEDS_KEYS) || self->filters.needs_keys || options->unique;
    self->reading.counts_lines = self->reader.plan.counts_lines = needs & NEEDS_LINES;
    return true;
}

static bool open_outputs(score_run *self, tilesift_error *error) {
    sink_plan output = {self->options.report, OUTPUT_REPLACE, self->threads, &self->monitor};
    if (output.path != NULL) {
        if (!sink_open(&output, &self->report, error))
            return false;
        dialect_check_name(&self->writer.dialect, output.path, &self->monitor);
    }
    return summary_files_open(&self->summaries.files, &self->monitor, error);
}

static bool narrow_to_shard(score_run *self, tilesift_error *error) {
    const score_request *request = self->request;
    return self->part.count == 0 ||
           (shard_narrow(self->part, &self->reading, &self->bytes_total, error) &&
            (self->summaries.files.paths[SUMMARY_JSON] == NULL ||
             identity_of_shard(self->part, request->scorer, request->paths, request->count, &self->options,
                               &self->identity, error)));
}

static bool allocate(score_run *self, tilesift_error *error) {
    self->jobs = calloc(pipeline_slots(self->threads), sizeof *self->jobs);
    self->workers = aligned_calloc(self->threads, sizeof *self->workers);
    if (self->jobs == NULL || self->workers == NULL ||
        (self->options.unique && (self->seen = word_set_new(self->threads, self->settings.isa)) == NULL) ||
        (is_sorted(&self->options) && self->report != NULL &&
         (self->sorter = sorter_new(&self->sorting)) == NULL))
        return error_memory(error);
    return true;
}

bool score_run_plan(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    if (!options_adopt(&self->options, sizeof self->options, self->request->options, error) ||
        !monitor_init(&self->monitor, self->request->run, error))
        return false;
    self->threads = threads_choose(self->monitor.options.threads);
    return filters_init(&self->filters, self->request->scorer, options, error) &&
           choose_sort_limits(self, error) && choose_reading(self, error) && choose_shard(self, error) &&
           summing_choose(&self->summaries, self->request->scorer, options, self->part, error) &&
           check_paths(self, error) && (self->settings.kept == NULL || learn_fields(self, error)) &&
           choose_columns(self, error) && open_outputs(self, error) && narrow_to_shard(self, error) &&
           filters_load_lists(&self->filters, options, &self->side_settings, self->threads, &self->monitor,
                              error) &&
           allocate(self, error) &&
           (self->reader.has_peeked || list_reader_open(&self->reader, &self->reading, error));
}

static void release_job(run_job *job) {
    for (size_t i = 0; i < BUFFER_COUNT(entry_batch *, &job->batches); i++) {
        entry_batch_free(BUFFER_ITEMS(entry_batch *, &job->batches)[i]);
        free(BUFFER_ITEMS(entry_batch *, &job->batches)[i]);
    }
    buffer_free(&job->batches);
    list_block_free(&job->block);
    key_list_free(&job->keys);
    sink_block_free(&job->rows);
    summing_job_free(&job->summed);
}

static void release_worker(run_worker *worker) {
    splitter_free(&worker->splitter);
    entry_batch_free(&worker->batch);
    scorer_space_free(&worker->scoring);
    key_list_free(&worker->keys);
    row_writer_space_free(&worker->writing);
    block_rows_free(&worker->sorting);
}

void score_run_release(score_run *self) {
    for (size_t i = 0; self->jobs != NULL && i < pipeline_slots(self->threads); i++)
        release_job(&self->jobs[i]);
    for (unsigned i = 0; self->workers != NULL && i < self->threads; i++)
        release_worker(&self->workers[i]);
    free(self->jobs);
    free(self->workers);
    dom_release(self->identity);
    summing_release(&self->summaries);
    sink_close(self->report);
    buffer_free(&self->report_path);
    word_set_free(self->seen);
    sorter_free(self->sorter);
    filters_free(&self->filters);
    row_writer_free(&self->writer);
    catalog_free(&self->columns);
    list_reader_close(&self->reader);
    kept_fields_free(&self->kept);
}
