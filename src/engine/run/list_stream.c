/* A run that gives one of its outputs to the caller as Arrow batches. */
#include "engine/fields/table_fields.h"
#include "engine/run/run_state.h"

typedef struct {
    score_request request;
    const char *editions[2];
    score_run run;
} list_stream;

static void release(void *context) {
    score_run_release(&((list_stream *)context)->run);
    free(context);
}

static bool produce(void *context, batch_stream *stream, tilesift_error *error) {
    score_run *self = &((list_stream *)context)->run;
    self->stream = stream;
    return score_run_work(self, error);
}

/* NULL after a failure. */
static list_stream *new_stream(score_request request, struct ArrowArrayStream *stream,
                               tilesift_error *error) {
    *stream = (struct ArrowArrayStream){0};
    list_stream *self = aligned_calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error), NULL;
    self->request = request;
    self->run.request = &self->request;
    self->run.is_stream = self->run.makes_batches = true;
    return self;
}

/* It takes `self`, which may be NULL, and fails at once unless that `is_ready`. */
static bool open_stream(list_stream *self, bool is_ready, struct ArrowArrayStream *stream,
                        tilesift_error *error) {
    if (self == NULL)
        return false;
    score_run *run = &self->run;
    const summary_files *files = &run->summaries.files;
    const row_form *form = run->makes_batches          ? score_run_form(run)
                           : files->groups.is_streamed ? &files->groups.form
                                                       : &files->letters.form;
    if (is_ready && score_run_plan(run, error))
        return batch_stream_open(&(batch_producer){self, &form->layout, &run->monitor, produce, release},
                                 stream, error) &&
               table_fields_restore(&run->columns, &run->reading, &run->restored, stream, error);
    release(self);
    return false;
}

bool score_run_stream(const score_request *request, struct ArrowArrayStream *stream, tilesift_error *error) {
    return open_stream(new_stream(*request, stream, error), true, stream, error);
}

#define REQUEST(paths, count) ((score_request){scorer, paths, count, options, run, CHUNK_USUAL_SIZE, 0})

tilesift_status tilesift_stream_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                      const tilesift_batch_options *options, const tilesift_run_options *run,
                                      struct ArrowArrayStream *stream, tilesift_error *error) {
    return error_status(score_run_stream(&REQUEST(paths, count), stream, error), error);
}

tilesift_status tilesift_stream_check(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                      const char *ignore, bool sorted, const tilesift_batch_options *options,
                                      const tilesift_run_options *run, struct ArrowArrayStream *stream,
                                      tilesift_error *error) {
    list_stream *self = new_stream(REQUEST(paths, count), stream, error);
    if (self == NULL)
        return error->status;
    self->run.task = TASK_CHECK;
    bool is_ready = task_check_options(options, false, error) &&
                    problem_finder_init(&self->run.problems, ignore, sorted, error);
    return error_status(open_stream(self, is_ready, stream, error), error);
}

tilesift_status tilesift_stream_diff(const tilesift_scorer *scorer, const char *old_list,
                                     const char *new_list, const tilesift_batch_options *options,
                                     const tilesift_run_options *run, struct ArrowArrayStream *stream,
                                     tilesift_error *error) {
    list_stream *self = new_stream(REQUEST(NULL, 2), stream, error);
    if (self == NULL)
        return error->status;
    self->run.task = TASK_DIFF;
    self->editions[0] = new_list;
    self->editions[1] = old_list;
    self->request.paths = self->editions;
    return error_status(open_stream(self, task_check_options(options, true, error), stream, error), error);
}

static tilesift_status stream_table(score_request request, bool is_groups, struct ArrowArrayStream *stream,
                                    tilesift_error *error) {
    list_stream *self = new_stream(request, stream, error);
    if (self == NULL)
        return error->status;
    summary_files *files = &self->run.summaries.files;
    (is_groups ? &files->groups : &files->letters)->is_streamed = true;
    self->run.makes_batches = false;
    return error_status(open_stream(self, true, stream, error), error);
}

tilesift_status tilesift_stream_groups(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                       const tilesift_batch_options *options, const tilesift_run_options *run,
                                       struct ArrowArrayStream *stream, tilesift_error *error) {
    return stream_table(REQUEST(paths, count), true, stream, error);
}

tilesift_status tilesift_stream_letters(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                        const tilesift_batch_options *options,
                                        const tilesift_run_options *run, struct ArrowArrayStream *stream,
                                        tilesift_error *error) {
    return stream_table(REQUEST(paths, count), false, stream, error);
}
