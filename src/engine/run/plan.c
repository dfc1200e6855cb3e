/* Checking a run's options before any work, and releasing it after. */
#include "engine/run/run_state.h"

#include <stdlib.h>

#include "core/base/names.h"
#include "core/parallel/pipeline.h"
#include "core/parallel/threads.h"
#include "engine/run/input_settings.h"
#include "engine/shards/identity.h"
#include "engine/sort/sort_memory.h"

static bool finds_repeats(const score_run *self) {
    return self->options.unique || self->options.unique_by != NULL || self->task == TASK_DIFF ||
           problem_is_sought(&self->problems, PROBLEM_DUPLICATE);
}

static bool copy_options(score_run *self, tilesift_error *error) {
    static const char *const none[] = {NULL};
    tilesift_batch_options *options = &self->options;
    const char *const **arrays[] = {&options->matches,      &options->lexicons,     &options->excludes,
                                    &options->anagram,      &options->subanagram,   &options->has,
                                    &options->lacks,        &options->count,        &options->stems,
                                    &options->takes_prefix, &options->takes_suffix, &options->where,
                                    &options->joins};
    *options = self->request->options ? *self->request->options
                                      : (tilesift_batch_options)TILESIFT_BATCH_OPTIONS_INIT;
    if (self->is_stream && options->report != NULL)
        return error_argument(error, "a stream is its own report; leave the option `report` NULL");
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        if (*arrays[i] == NULL)
            *arrays[i] = none;
    int unused = 0;
    return names_choose_option(unique_by_names, options->unique_by, "key for --unique-by", &unused, error);
}

static bool choose_sort_limits(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    size_t memory = 0;
    if (!sort_memory_choose(options->memory, &memory, error))
        return false;
    self->sorting = (sort_plan){.limit = options->top >= 0 ? (size_t)options->top : SIZE_MAX,
                                .memory = memory,
                                .threads = self->threads,
                                .monitor = &self->monitor,
                                .isa = self->request->scorer->isa};
    if (score_run_is_sorted(self))
        self->threads = self->sorting.threads = sorter_max_threads(&self->sorting);
    if (self->request->sort_memory > 0)
        self->sorting.memory = self->request->sort_memory;
    return number_check(options->top, -1, INT_MAX, "--top", error);
}

static bool choose_reading(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const score_request *request = self->request;
    size_t chunk_size = options->sort != NULL || (options->by != NULL && !score_run_has_report(self))
                            ? sorter_block_size(&self->sorting, request->chunk_size)
                            : request->chunk_size;
    self->reading = (reader_plan){
        .input = {request->paths, request->count, chunk_size, &self->monitor, self->threads - 1, 0},
        .settings = &self->settings,
    };
    if (!input_settings_choose(&self->settings, request->scorer, options, error) ||
        !side_settings_choose(&self->side_settings, request->scorer, options, error))
        return false;
    self->side_settings.containers = &self->side_containers;
    return true;
}

static bool choose_shard(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const char *clash = options->sort        ? "--sort"
                        : options->top >= 0  ? "--top"
                        : options->unique    ? "--unique"
                        : options->unique_by ? "--unique-by"
                                             : NULL;
    if (options->shard != NULL && (problem_is_sought(&self->problems, PROBLEM_DUPLICATE) ||
                                   problem_is_sought(&self->problems, PROBLEM_UNSORTED)))
        return error_argument(error, "duplicates and order can be checked only in the whole input; with "
                                     "--shard, give --ignore duplicate and no --sorted");
    if (options->shard != NULL && clash != NULL && !options->partial)
        return error_argument(
            error, "%s needs the whole input; with --shard, give --partial too, and then `merge` the parts",
            clash);
    if (!shard_choose(&self->part, options->partial && options->shard == NULL ? "1/1" : options->shard,
                      error) ||
        (self->part.count > 0 && !identity_watch_pipes(options, &self->monitor, &self->pipes, error)))
        return false;
    self->options.report = shard_expand(self->part, options->report, &self->report_path);
    return buffer_check(&self->report_path, error);
}

static bool find_needs(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    self->needs = self->filters.needs | self->conditions.needs;
    if (score_run_has_report(self))
        self->needs |= self->writer.needs;
    if (score_run_has_report(self) || self->ranks_repeats)
        self->needs |= self->sorting.order.needs;
    if (finds_repeats(self) || self->joins.count > 0 || problem_is_sought(&self->problems, PROBLEM_UNSORTED))
        self->needs |= NEEDS_KEYS;
    if (self->task == TASK_CHECK)
        self->needs |= NEEDS_LINES;
    if (!summing_prepare(&self->summaries, &self->columns, self->threads, &self->needs, error))
        return false;
    /* A lexicon has words of all lengths, and --strict looks at every entry. */
    if (options->length != NULL && !options->strict &&
        !((self->needs & NEEDS_LEXICON) && options->against == NULL))
        self->settings.longest_wanted = self->filters.verdicts.lengths.high;
    /* A fault in a field is told by its item's number. Two passes must cut the same blocks. */
    self->reading.counts_lines = self->reader.plan.counts_lines =
        (self->needs & NEEDS_LINES) || self->ranks_repeats ||
        (self->reader.layout.counts_entries && catalog_checks_input(&self->columns));
    return !(self->needs & NEEDS_LEXICON) || options->against != NULL || options->shard == NULL ||
           error_argument(error, "hooks, anagrams and ranks need the whole lexicon, and a shard reads only a "
                                 "part; name the list with --against too");
}

static bool open_outputs(score_run *self, tilesift_error *error) {
    sink_plan output = {self->options.report, OUTPUT_REPLACE, self->threads, &self->monitor};
    if (self->options.partial)
        return score_run_open_partial(self, error) &&
               summary_files_open(&self->summaries.files, NULL, &self->monitor, error);
    return (!score_run_has_report(self) ||
            (self->makes_batches
                 ? report_output_open_stream(&self->report, score_run_form(self), self->stream, error)
                 : report_output_open(&self->report, score_run_form(self), &output, error))) &&
           summary_files_open(&self->summaries.files, self->stream, &self->monitor, error);
}

static bool narrow_to_shard(score_run *self, tilesift_error *error) {
    if (self->part.count > 0) {
        list_reader_close(&self->reader);
        self->reader = (list_reader){0};
    }
    return self->part.count == 0 || shard_narrow(self->part, &self->reading, &self->bytes_total, error);
}

static bool identify_shard(score_run *self, tilesift_error *error) {
    const score_request *request = self->request;
    if (self->part.count == 0 ||
        (self->summaries.files.paths[SUMMARY_JSON] == NULL && !self->options.partial))
        return true;
    return identity_of_shard(self->part, request->scorer, request->paths, request->count, &self->options,
                             &self->monitor, &self->identity, error) &&
           (!self->options.partial || score_run_start_partial(self, error));
}

static bool allocate(score_run *self, tilesift_error *error) {
    self->jobs = calloc(pipeline_slots(self->threads), sizeof *self->jobs);
    self->workers = aligned_calloc(self->threads, sizeof *self->workers);
    if (self->jobs == NULL || self->workers == NULL ||
        (finds_repeats(self) && !self->ranks_repeats &&
         (self->seen = word_set_new(self->threads, self->settings.isa)) == NULL) ||
        (self->task == TASK_DIFF &&
         (self->seen_in_old = word_set_new(self->threads, self->settings.isa)) == NULL))
        return error_memory(error);
    for (run_worker *worker = self->workers; worker < self->workers + self->threads; worker++)
        if (((self->needs & NEEDS_LEXICON) &&
             (worker->lookups = calloc(1, sizeof(lexicon_lookups))) == NULL) ||
            (self->joins.count > 0 &&
             (worker->joined = calloc(self->joins.count, sizeof *worker->joined)) == NULL))
            return error_memory(error);
    if (self->seen != NULL) {
        self->seen->keeps_values = self->task == TASK_CHECK;
        self->seen->list_bytes = self->bytes_total;
    }
    return true;
}

static bool load_lists(score_run *self, tilesift_error *error) {
    load_plan plan = score_run_plan_loading(self);
    bool is_open = self->settings.kept != NULL && self->part.count == 0;
    return filters_load_lists(&self->filters, &self->options, &plan, error) &&
           (self->joins.count == 0 || joins_load(&self->joins, &self->columns, &plan, error)) &&
           (is_open || list_reader_open(&self->reader, &self->reading, error)) &&
           score_run_first_pass(self, error) &&
           list_settings_check_use(&self->side_settings, self->side_containers, error);
}

bool score_run_plan(score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    if (!copy_options(self, error) || !monitor_init(&self->monitor, self->request->run, error))
        return false;
    self->threads = threads_choose(self->monitor.options.threads);
    return filters_init(&self->filters, self->request->scorer, options, error) &&
           choose_sort_limits(self, error) && choose_reading(self, error) && choose_shard(self, error) &&
           summing_choose(&self->summaries, self->request->scorer, options, self->part, error) &&
           score_run_check_partial(self, error) && score_run_check_paths(self, error) &&
           score_run_choose_columns(self, error) && find_needs(self, error);
}

bool score_run_prepare(score_run *self, tilesift_error *error) {
    return open_outputs(self, error) && narrow_to_shard(self, error) && load_lists(self, error) &&
           identify_shard(self, error) && allocate(self, error) &&
           (self->summaries.groups == NULL || grouping_start(self->summaries.groups, &self->sorting, error));
}

static void release_job(run_job *job) {
    for (size_t i = 0; i < BUFFER_COUNT(entry_batch *, &job->batches); i++) {
        entry_batch_free(BUFFER_ITEMS(entry_batch *, &job->batches)[i]);
        free(BUFFER_ITEMS(entry_batch *, &job->batches)[i]);
    }
    buffer_free(&job->batches);
    buffer_free(&job->losers);
    key_list_free(&job->keys);
    block_context_free(&job->checking);
    sink_block_free(&job->rows);
    record_batch_free(job->records);
    summing_job_free(&job->summed);
}

static void release_worker(run_worker *worker) {
    entry_batch_free(&worker->batch);
    scorer_space_free(&worker->scoring);
    key_list_free(&worker->keys);
    lexicon_lookups_free(worker->lookups);
    free(worker->joined);
    column_values_free(&worker->fields.values);
    condition_space_free(&worker->testing);
    problem_space_free(&worker->checking);
    row_writer_space_free(&worker->writing);
    block_rows_free(&worker->sorting);
    partial_space_free(&worker->partial);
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
    report_output_close(&self->report);
    partial_writer_close(&self->partial);
    row_notes_free(&self->losers);
    buffer_free(&self->report_path);
    word_set_free(self->seen);
    word_set_free(self->seen_in_old);
    sorter_free(self->sorter);
    filters_free(&self->filters);
    conditions_free(&self->conditions);
    lexicon_index_free(&self->lexicon);
    for (size_t i = 0; i < COUNT_OF(self->editions); i++)
        word_set_free(self->editions[i]);
    problem_finder_free(&self->problems);
    row_writer_free(&self->writer);
    catalog_free(&self->columns);
    buffer_free(&self->restored);
    list_reader_close(&self->reader);
    kept_fields_free(&self->kept);
    joins_free(&self->joins);
    buffer_free(&self->pipes);
}
