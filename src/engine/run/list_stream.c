/* A run whose report goes to the caller as Arrow batches. */
#include "engine/run/run_state.h"

typedef struct {
    score_request request;
    score_run run;
} list_stream;

static void release(void *context) {
    score_run_release(&((list_stream *)context)->run);
    free(context);
}

static bool take_sorted_rows(void *context, text rows, tilesift_error *error) {
    score_run *self = context;
    record_batch *batch = record_batch_new(&self->arrow.layout, 0);
    if (batch == NULL)
        return error_memory(error);
    arrow_writer_take_cells(rows, batch);
    return batch_stream_gather(self->stream, batch, false, error);
}

static bool produce(void *context, batch_stream *stream, tilesift_error *error) {
    score_run *self = &((list_stream *)context)->run;
    self->stream = stream;
    return (!score_run_is_sorted(self) ||
            sink_open_to_function(take_sorted_rows, self, &self->report, error)) &&
           score_run_work(self, error);
}

bool score_run_stream(const score_request *request, struct ArrowArrayStream *stream, tilesift_error *error) {
    *stream = (struct ArrowArrayStream){0};
    list_stream *self = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    score_run *run = &self->run;
    self->request = *request;
    run->request = &self->request;
    run->makes_batches = true;
    if (score_run_plan(run, error) && arrow_writer_init(&run->arrow, &run->writer, false, error))
        return batch_stream_open(&(batch_producer){self, &run->arrow.layout, &run->monitor, produce, release},
                                 stream, error);
    release(self);
    return false;
}

tilesift_status tilesift_stream_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                      const tilesift_batch_options *options, const tilesift_run_options *run,
                                      struct ArrowArrayStream *stream, tilesift_error *error) {
    return error_status(
        score_run_stream(&(score_request){scorer, paths, count, options, run, CHUNK_USUAL_SIZE, 0}, stream,
                         error),
        error);
}
