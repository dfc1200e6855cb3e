#include "engine/run/word_run.h"

#include "core/parallel/threads.h"
#include "engine/lexicon/load.h"
#include "engine/lexicon/lookups.h"
#include "engine/run/input_settings.h"
#include "engine/writers/arrow_writer.h"
#include "engine/writers/report_output.h"
#include "io/arrow/batch_stream.h"
#include "io/codecs/jobs.h"
#include "tiles/score/words.h"

enum { WORDS_PER_JOB = 16 * BATCH_ENTRIES };

typedef struct {
    entry_batch batch;
    scorer_space scoring;
    lexicon_lookups *lookups;
    row_writer_space writing;
} word_worker;

typedef struct {
    string_range range;
    record_batch *records;
} word_job;

typedef struct {
    const tilesift_scorer *scorer;
    string_arrays *words;
    tilesift_batch_options options;
    monitor monitor;
    unsigned threads;
    list_settings side_settings;
    kept_fields no_fields;
    column_catalog columns;
    row_writer writer;
    lexicon_index lexicon;
    word_worker *workers;
    string_range last_range;
    batch_stream *stream; /* NULL if the report goes to a file */
} word_run;

static void release(void *context) {
    word_run *self = context;
    for (unsigned i = 0; self->workers != NULL && i < self->threads; i++) {
        entry_batch_free(&self->workers[i].batch);
        scorer_space_free(&self->workers[i].scoring);
        lexicon_lookups_free(self->workers[i].lookups);
        row_writer_space_free(&self->workers[i].writing);
    }
    free(self->workers);
    lexicon_index_free(&self->lexicon);
    row_writer_free(&self->writer);
    catalog_free(&self->columns);
    string_arrays_release(self->words);
    free(self);
}

/* NULL after a failure. */
static word_run *plan(const word_request *request, bool is_stream, tilesift_error *error) {
    word_run *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error), NULL;
    self->scorer = request->scorer;
    self->words = string_arrays_share(request->words);
    self->options = *request->options;
    report_dialect dialect;
    if (!monitor_init(&self->monitor, request->run, error) ||
        !side_settings_choose(&self->side_settings, self->scorer, &self->options, error) ||
        !(is_stream ? dialect_init_for_arrow(&dialect, &self->options, error)
                    : dialect_init(&dialect, &self->options, self->options.report, error)) ||
        !row_writer_choose_columns(&dialect, &self->columns, self->options.columns, NULL, &self->no_fields,
                                   error) ||
        !row_writer_init(&self->writer, self->scorer, &self->columns, &dialect, error)) {
        release(self);
        return NULL;
    }
    if (is_stream)
        arrow_share_words(&self->writer);
    self->threads = threads_choose(self->monitor.options.threads);
    return self;
}

static bool judge(const word_run *self, const string_slice *slice, size_t first, word_worker *worker,
                  tilesift_error *error) {
    word_array words = {slice->count, NULL, slice->offsets, slice->bytes, slice->readable};
    entry_batch *batch = &worker->batch;
    if (!scorer_judge_words(self->scorer, &words, first, self->writer.needs & NEEDS_KEYS,
                            self->stream == NULL, batch, &worker->scoring, error))
        return false;
    /* There may be bytes under a null, which are no word of the lexicon. */
    for (size_t row = 0; slice->null_count > 0 && row < batch->count; row++) {
        if (string_slice_is_null(slice, first + row)) {
            batch->verdicts[row] = (verdict){.outcome = OUTCOME_BAD_CHAR};
            batch->keys[row] = (tile_key){0};
        }
    }
    return true;
}

static bool add_to_lexicon(word_run *self, string_range range, key_list *keys, word_set *set,
                           tilesift_error *error) {
    string_slice slice = {0};
    entry_batch *batch = &self->workers->batch;
    bool done = string_slice_take(&slice, self->words, range, error);
    key_list_clear(keys);
    for (size_t first = 0; done && first < range.count; first += batch->count) {
        done = judge(self, &slice, first, self->workers, error);
        if (done)
            narrow_to_words(batch);
        done = done && key_list_add(keys, batch, batch->keys, error);
    }
    string_slice_free(&slice);
    return done && monitor_check(&self->monitor, error) && key_list_divide(keys, 1, error) &&
           word_set_add(set, 0, keys, &self->monitor, error);
}

static bool take_words_as_lexicon(word_run *self, word_set **set, tilesift_error *error) {
    key_list keys = {0};
    string_range range = {0};
    bool done = (*set = word_set_new(1, self->scorer->isa)) != NULL || error_memory(error);
    while (done && (string_arrays_advance(self->words, WORDS_PER_JOB, &range), range.count > 0))
        done = add_to_lexicon(self, range, &keys, *set, error);
    key_list_free(&keys);
    return done;
}

static bool build_lexicon(word_run *self, tilesift_error *error) {
    const char *path = self->options.against;
    unsigned needs = self->writer.needs;
    load_plan loading = {.scorer = self->scorer,
                         .settings = &self->side_settings,
                         .threads = self->threads,
                         .monitor = &self->monitor,
                         .warns_of_bad_chars = true,
                         .only_words = true};
    word_set *set = NULL;
    self->lexicon.is_the_input = path == NULL;
    bool done = (path == NULL ? take_words_as_lexicon(self, &set, error)
                              : word_set_load(&loading, path, &set, error)) &&
                word_list_fill(&self->lexicon.words, set, error);
    word_set_free(set);
    return done && lexicon_index_build(&self->lexicon, needs & NEEDS_ANAGRAMS, needs & NEEDS_HOOKS,
                                       &(index_plan){self->scorer, self->threads, &self->monitor}, error);
}

static bool make_job(void *context, void *described, bool *last, tilesift_error *error) {
    (void)error;
    word_run *self = context;
    string_range *range = &self->last_range;
    string_arrays_advance(self->words, WORDS_PER_JOB, range);
    ((word_job *)described)->range = *range;
    *last = range->items_before + range->count == string_arrays_count(self->words);
    return true;
}

/* Alone on a line of CSV, an empty word is written as a null is, since readers skip an empty line. */
static bool lacks_values(const word_run *self, const string_slice *slice, size_t item) {
    return string_slice_is_null(slice, item) ||
           (slice->offsets[item] == slice->offsets[item + 1] &&
            self->writer.form.dialect.form == REPORT_CSV && self->columns.shown_count == 1 &&
            self->columns.shown[0].column == &word_column);
}

/* Each run of words goes to the writer, and each null gets a row with no values. */
static bool write_rows(const word_run *self, const string_slice *slice, size_t first, word_worker *worker,
                       buffer *out, tilesift_error *error) {
    entry_batch *batch = &worker->batch;
    for (size_t row = 0; row < batch->count; row++) {
        for (batch->selected.count = 0; row < batch->count && !lacks_values(self, slice, first + row); row++)
            batch->selected.rows[batch->selected.count++] = (uint16_t)row;
        lexicon_lookups_begin(worker->lookups, &self->lexicon, self->scorer->isa, batch);
        if (batch->selected.count > 0 &&
            !row_writer_write(&self->writer, batch, &worker->writing, out, NULL, error))
            return false;
        if (row < batch->count)
            row_form_append_null_row(&self->writer.form, out);
    }
    return true;
}

static bool report_on_slice(const word_run *self, const string_slice *slice, word_job *job,
                            word_worker *worker, buffer *out, tilesift_error *error) {
    entry_batch *batch = &worker->batch;
    batch->file = "";
    batch->first_line = 1;
    for (size_t first = 0; first < slice->count; first += batch->count) {
        batch->lines_before = job->range.items_before + first;
        lexicon_lookups_begin(worker->lookups, &self->lexicon, self->scorer->isa, batch);
        if (!judge(self, slice, first, worker, error) ||
            !(self->stream != NULL
                  ? arrow_write(&self->writer, batch, &worker->writing.values, job->records, error)
                  : write_rows(self, slice, first, worker, out, error)))
            return false;
    }
    return true;
}

static bool fill_job(void *context, void *described, unsigned worker, buffer *out, tilesift_error *error) {
    const word_run *self = context;
    word_job *job = described;
    if (job->range.count == 0)
        return true;
    if (self->stream != NULL &&
        (job->records = record_batch_new(&self->writer.form.layout, job->range.count)) == NULL)
        return error_memory(error);
    string_slice own = {0};
    string_slice *slice = job->records != NULL ? &job->records->source : &own;
    bool done = string_slice_take(slice, self->words, job->range, error) &&
                report_on_slice(self, slice, job, &self->workers[worker], out, error) &&
                (job->records == NULL || record_batch_seal(job->records, error));
    string_slice_free(&own);
    return done;
}

static bool finish_job(void *context, void *described, const sink_block *written, tilesift_error *error) {
    (void)written;
    word_run *self = context;
    word_job *job = described;
    record_batch *records = job->records;
    job->records = NULL;
    monitor_progress(&self->monitor, job->range.items_before + job->range.count,
                     string_arrays_count(self->words));
    return records == NULL || batch_stream_put(self->stream, records, error);
}

static void release_job(void *described) {
    record_batch_free(((word_job *)described)->records);
}

static bool run_jobs(word_run *self, sink *out, tilesift_error *error) {
    bool has_lexicon = self->writer.needs & NEEDS_LEXICON;
    if (!has_lexicon)
        self->threads = (unsigned)MIN(self->threads, 1 + string_arrays_count(self->words) / WORDS_PER_JOB);
    if (!has_lexicon && self->options.against != NULL)
        monitor_notice(&self->monitor, "warning: --against has no effect, as no column asks for hooks, "
                                       "anagrams or ranks");
    if ((self->workers = aligned_calloc(self->threads, sizeof *self->workers)) == NULL)
        return error_memory(error);
    for (unsigned i = 0; has_lexicon && i < self->threads; i++)
        if ((self->workers[i].lookups = calloc(1, sizeof(lexicon_lookups))) == NULL)
            return error_memory(error);
    job_plan jobs = {self,        sizeof(word_job), make_job,       fill_job, finish_job,
                     release_job, self->threads,    &self->monitor, false};
    return (!has_lexicon || build_lexicon(self, error)) && jobs_write(&jobs, out, error);
}

static bool produce(void *context, batch_stream *stream, tilesift_error *error) {
    ((word_run *)context)->stream = stream;
    return run_jobs(context, NULL, error);
}

bool word_run_stream(const word_request *request, struct ArrowArrayStream *stream, tilesift_error *error) {
    word_run *self = plan(request, true, error);
    return self != NULL && batch_stream_open(&(batch_producer){self, &self->writer.form.layout,
                                                               &self->monitor, produce, release},
                                             stream, error);
}

bool word_run_write(const word_request *request, tilesift_error *error) {
    word_run *self = plan(request, false, error);
    if (self == NULL)
        return false;
    const char *path = self->options.report;
    report_output out = {0};
    buffer start = {0};
    row_form_append_start(&self->writer.form, &start);
    bool done =
        output_check_not_input(path, self->options.against, error) &&
        output_check_not_input(path, self->scorer->tiles_file, error) &&
        report_output_open(&out, &self->writer.form,
                           &(sink_plan){path, OUTPUT_REPLACE, self->threads, &self->monitor}, error) &&
        report_output_check_size(&out, string_arrays_count(self->words), error) &&
        sink_write(out.rows, &start, error) && run_jobs(self, out.rows, error) &&
        report_output_finish(&out, error) && report_output_commit(&out, error);
    buffer_free(&start);
    report_output_close(&out);
    release(self);
    return done;
}

tilesift_status tilesift_stream_words(const tilesift_scorer *scorer, const char *format,
                                      struct ArrowArray *arrays, size_t count,
                                      const tilesift_word_options *options, const tilesift_run_options *run,
                                      struct ArrowArrayStream *stream, tilesift_error *error) {
    tilesift_batch_options all = TILESIFT_BATCH_OPTIONS_INIT;
    all.columns = options ? options->columns : NULL;
    all.against = options ? options->against : NULL;
    word_request request = {scorer, NULL, &all, run};
    *stream = (struct ArrowArrayStream){0};
    bool done = string_arrays_new(format, arrays, count, &request.words, error) &&
                word_run_stream(&request, stream, error);
    string_arrays_release(request.words);
    return error_status(done, error);
}
