/* Checking a batch's options and paths before any work, and releasing it after. */
#include "report/batch_state.h"

#include <stdlib.h>

#include "base/options.h"
#include "files/input_file.h"
#include "parallel/pipeline.h"
#include "parallel/threads.h"
#include "shards/identity.h"
#include "sniff/layout.h"

static bool choose_reading(batch *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    const batch_request *request = self->request;
    self->settings = (list_settings){
        .field = options->field,
        .exact_skip = options->skip >= 0,
        .skip = (uint64_t)MAX(options->skip, 0),
        .keep_comments = options->keep_comments,
        .encoding = options->encoding,
        .fallback = options->encoding ? NULL : &request->scorer->fallback,
        .isa = request->scorer->isa,
    };
    self->reading = (reader_plan){
        .input = {request->paths, request->count, request->chunk_size, &self->monitor, self->threads - 1, 0},
        .settings = &self->settings,
        .counts_lines = options->report != NULL && row_format_has(&self->format, COLUMN_LINE),
    };
    self->tracker.plan = &self->reading;
    transcoder trial = {0};
    bool known = transcoder_open(&trial, options->encoding, text_of(""), error);
    transcoder_close(&trial);
    return known && number_check(options->skip, -1, INT_MAX, "--skip", error) &&
           layout_choose_format(&self->settings, options->format, error);
}

static bool choose_shard(batch *self, tilesift_error *error) {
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
    for (size_t form = 0; form < SUMMARY_FORMS; form++) {
        self->summaries.paths[form] =
            shard_expand(self->part, self->summaries.paths[form], &self->summary_paths[form]);
        if (!buffer_check(&self->summary_paths[form], error))
            return false;
    }
    self->options.report = shard_expand(self->part, options->report, &self->report_path);
    return buffer_check(&self->report_path, error);
}

static bool check_not_overwritten(const batch *self, const char *input, tilesift_error *error) {
    return output_check_not_input(self->options.report, input, error) &&
           summary_files_check_not_input(&self->summaries, input, error);
}

static bool check_paths(batch *self, tilesift_error *error) {
    const char *lists[] = {self->options.lexicon, self->options.exclude};
    size_t standard_inputs = 0;
    bool all_sized = true;
    for (size_t i = 0; i < self->request->count; i++) {
        const char *path = self->request->paths[i];
        uint64_t size = 0;
        if (!input_check(path, &size, error) || !check_not_overwritten(self, path, error))
            return false;
        self->bytes_total += size;
        all_sized &= size > 0;
        standard_inputs |= path_is_standard(path);
    }
    self->bytes_total *= all_sized;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i] != NULL && path_is_standard(lists[i]) && (standard_inputs++ > 0 || self->part.count > 0))
            return error_argument(error,
                                  "standard input cannot serve for --lexicon or --exclude here; name a file");
        if (!check_not_overwritten(self, lists[i], error))
            return false;
    }
    return (self->request->count > 0 || error_argument(error, "no list was given")) &&
           check_not_overwritten(self, self->request->scorer->tiles_file, error) &&
           summary_files_check_apart(&self->summaries, self->options.report, error);
}

static bool narrow_to_shard(batch *self, tilesift_error *error) {
    const batch_request *request = self->request;
    return self->part.count == 0 ||
           (shard_narrow(self->part, &self->reading, &self->bytes_total, error) &&
            (self->summaries.paths[SUMMARY_JSON] == NULL ||
             identity_of_shard(self->part, request->scorer, request->paths, request->count, &self->options,
                               &self->identity, error)));
}

static bool allocate(batch *self, tilesift_error *error) {
    unsigned highest_score = self->request->scorer->highest_score;
    self->jobs = calloc(pipeline_slots(self->threads), sizeof *self->jobs);
    self->workers = aligned_calloc(self->threads, sizeof *self->workers);
    if (self->jobs == NULL || self->workers == NULL)
        return error_memory(error);
    for (unsigned i = 0; self->summaries.any && i < self->threads; i++) {
        self->workers[i].counts = tally_new(highest_score);
        if (self->workers[i].counts == NULL)
            return error_memory(error);
    }
    return summary_init(&self->counts, highest_score, error);
}

bool batch_prepare(batch *self, tilesift_error *error) {
    const tilesift_scorer *scorer = self->request->scorer;
    const tilesift_batch_options *options = &self->options;
    if (!options_adopt(&self->options, sizeof self->options, self->request->options, error) ||
        !monitor_init(&self->monitor, self->request->run, error))
        return false;
    self->threads = threads_choose(self->monitor.options.threads);
    if (!row_format_init(&self->format, scorer, options, error) ||
        !filter_init(&self->filter, scorer, options, error) ||
        !ranking_init(&self->ranking, options, error) || !choose_reading(self, error) ||
        !summary_files_choose(&self->summaries, options->summary, error) || !choose_shard(self, error) ||
        !check_paths(self, error))
        return false;
    sink_plan output = {options->report, OUTPUT_REPLACE, self->threads, &self->monitor};
    return (output.path == NULL || sink_open(&output, &self->report, error)) &&
           summary_files_open(&self->summaries, &self->monitor, error) && narrow_to_shard(self, error) &&
           filter_load_lists(&self->filter, options, &self->monitor, error) && allocate(self, error) &&
           list_reader_open(&self->reader, &self->reading, error);
}

void batch_release(batch *self) {
    for (size_t i = 0; self->jobs != NULL && i < pipeline_slots(self->threads); i++) {
        buffer_free(&self->jobs[i].block.text.bytes);
        sink_block_free(&self->jobs[i].rows);
        best_words_free(&self->jobs[i].best);
        unique_marks_free(&self->jobs[i].marks);
    }
    for (unsigned i = 0; self->workers != NULL && i < self->threads; i++) {
        scorer_space_free(&self->workers[i].space);
        buffer_free(&self->workers[i].source.cell);
        buffer_free(&self->workers[i].source.sorted);
        buffer_free(&self->workers[i].key);
        tally_free(self->workers[i].counts);
    }
    free(self->jobs);
    free(self->workers);
    dom_release(self->identity);
    summary_free(&self->counts);
    summary_files_close(&self->summaries);
    sink_close(self->report);
    buffer_free(&self->report_path);
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        buffer_free(&self->summary_paths[form]);
    text_set_free(&self->seen);
    ranking_free(&self->ranking);
    filter_free(&self->filter);
    row_format_free(&self->format);
    list_reader_close(&self->reader);
}
