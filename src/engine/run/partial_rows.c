/* --partial: a shard's rows as records, each with what `merge` needs to find its place in the whole report.
 *
 * The records take the way of a report's rows, in a form that has nothing around them. With --top, a whole
 * record is a row of the sort. Groups are added up as in any run, and written at the end; but if repeats are
 * dropped, only `merge` knows which entries count, so each is a record that takes the way of a row. */
#include "engine/run/run_state.h"
#include "engine/shards/partial_shape.h"
#include "engine/sort/spelling_records.h"

static bool drops_repeats(const tilesift_batch_options *options) {
    return options->unique || options->unique_by != NULL;
}

bool score_run_check_partial(const score_run *self, tilesift_error *error) {
    const tilesift_batch_options *options = &self->options;
    if (!options->partial)
        return true;
    if (self->is_stream)
        return error_argument(error, "a partial report is a file for `merge`, and cannot be read as rows; "
                                     "write it to a file, or leave out --partial");
    if (options->by != NULL && (options->report != NULL || score_run_is_sorted(self)))
        return error_argument(error, "a partial report has either rows or groups; make them in two runs");
    if (options->by == NULL && options->report == NULL)
        return error_argument(error, drops_repeats(options)
                                         ? "a summary cannot drop the repeats of other shards; give --by, or "
                                           "merge the parts of `score --unique --partial` and sum that up"
                                         : "--partial is for a report or for --by; to merge a summary, "
                                           "give --json in its place");
    for (size_t form = 0; drops_repeats(options) && form < SUMMARY_GROUPS; form++)
        if (self->summaries.files.paths[form] != NULL)
            return error_argument(error, "a shard's summary would count the repeats of other shards; leave "
                                         "out --summary or --html, and sum up the merged report");
    return true;
}

static bool take_records(void *context, text records, tilesift_error *error) {
    for (text key, rows; record_chunk_take(&records, &key, &rows);)
        if (!partial_writer_add(context, key, rows, error))
            return false;
    return true;
}

bool score_run_open_partial(score_run *self, tilesift_error *error) {
    const char **groups = &self->summaries.files.paths[SUMMARY_GROUPS];
    sink_plan output = {*groups != NULL ? *groups : self->options.report, OUTPUT_REPLACE, 1, &self->monitor};
    *groups = NULL;
    if (drops_repeats(&self->options))
        self->options.report = output.path;
    self->report.form = score_run_form(self);
    return partial_writer_open(&self->partial, &output, error) &&
           sink_open_to_function(take_records, &self->partial, &self->report.rows, error);
}

bool score_run_start_partial(score_run *self, tilesift_error *error) {
    const row_form *form = self->options.by != NULL ? &self->summaries.files.groups.form : &self->writer.form;
    return partial_writer_start(&self->partial, dom_share(self->identity),
                                partial_shape_describe(&self->options, form), error);
}

/* A spelling and its row are themselves a record, which is the rows of the outer one. */
static void append_record(partial_space *space, text key, const tile_key *spelling, text row, buffer *out) {
    if (spelling == NULL) {
        record_chunk_append(out, key, row);
        return;
    }
    space->inner.size = 0;
    if (buffer_reserve(&space->spelling, SPELLING_OVERHEAD + tile_key_content(spelling).size)) {
        char *start = space->spelling.data;
        record_chunk_append(&space->inner, text_between(start, spelling_record_write(spelling, start)), row);
    }
    record_chunk_append(out, key, buffer_text(&space->inner));
    out->failed |= space->inner.failed || space->spelling.failed;
}

/* Fills the rows of the worker's space, and their ends. */
static bool make_rows(const score_run *self, run_job *job, run_worker *worker, entry_batch *batch,
                      tilesift_error *error) {
    const summing *summaries = &self->summaries;
    partial_space *space = &worker->partial;
    space->rows.size = space->row_ends.size = 0;
    if (summaries->groups == NULL)
        return row_writer_write(&self->writer, batch, &worker->writing, &space->rows, &space->row_ends,
                                error);
    uint64_t weights[BATCH_ENTRIES];
    if (summaries->weight != NULL &&
        !weights_read(summaries->weight, batch, &worker->fields, weights, &job->fault))
        return error_memory(error);
    return grouping_append_entries(summaries->groups, (unsigned)(worker - self->workers), batch,
                                   summaries->weight != NULL ? weights : NULL, &space->rows, &space->row_ends,
                                   error);
}

static bool append_records(const score_run *self, run_job *job, run_worker *worker, entry_batch *batch,
                           tilesift_error *error) {
    partial_space *space = &worker->partial;
    buffer *out = &job->rows.bytes;
    const sort_order *order =
        self->summaries.groups ? grouping_order(self->summaries.groups) : &self->sorting.order;
    bool has_keys = order->count > 0;
    bool has_spellings = drops_repeats(&self->options);
    key_list_clear(&worker->keys);
    if (!make_rows(self, job, worker, batch, error) ||
        (has_spellings && !score_run_list_keys(self, worker, batch, &worker->keys, error)))
        return false;
    if (has_keys && !sort_keys_make(order, batch, &space->keys))
        return error_memory(error);
    const batch_keys *keys = &space->keys.keys;
    const uint32_t *ends = BUFFER_ITEMS(uint32_t, &space->row_ends);
    for (size_t i = 0, start = 0; i < batch->selected.count; start = ends[i++])
        append_record(space, has_keys ? (text){keys->data[i], keys->size[i]} : text_of(""),
                      has_spellings ? BUFFER_ITEMS(tile_key, &worker->keys.keys) + i : NULL,
                      (text){space->rows.data + start, ends[i] - start}, out);
    return buffer_check(out, error);
}

static bool add_to_top(text records, block_rows *sorting, tilesift_error *error) {
    const char *start = arena_copy(&sorting->storage, records);
    if (start == NULL)
        return error_memory(error);
    for (text rest = {start, records.size}, key, rows; record_chunk_take(&rest, &key, &rows);
         start = rest.data)
        block_rows_add_records(
            sorting, &(sort_record){key.data, start, (uint32_t)key.size, (uint32_t)(rest.data - start)}, 1);
    return true;
}

bool score_run_add_partial_rows(const score_run *self, run_job *job, run_worker *worker, entry_batch *batch,
                                tilesift_error *error) {
    const sorter *top = self->sorter;
    if (self->summaries.groups == NULL &&
        !summing_add_batch(&self->summaries, (unsigned)(worker - self->workers), batch, &worker->fields,
                           &job->summed, &job->fault, error))
        return false;
    sort_key_space_clear(&worker->partial.keys);
    if (top != NULL && top->cutoff.size > 0 &&
        !sort_keys_narrow(&self->sorting.order, buffer_text(&top->cutoff), batch, &worker->partial.keys))
        return error_memory(error);
    if (batch->selected.count == 0 || self->sorting.limit == 0)
        return true;
    if (top == NULL)
        return append_records(self, job, worker, batch, error);
    job->rows.bytes.size = 0;
    return append_records(self, job, worker, batch, error) &&
           add_to_top(buffer_text(&job->rows.bytes), &worker->sorting, error);
}

bool score_run_finish_partial(score_run *self, tilesift_error *error) {
    grouping *groups = self->summaries.groups;
    return (groups == NULL ||
            grouping_visit(groups, (record_visitor){partial_writer_add, &self->partial}, error)) &&
           partial_writer_finish(&self->partial, error) && sink_commit(self->partial.out, error);
}

void partial_space_free(partial_space *self) {
    sort_key_space_free(&self->keys);
    buffer_free(&self->rows);
    buffer_free(&self->row_ends);
    buffer_free(&self->spelling);
    buffer_free(&self->inner);
}
