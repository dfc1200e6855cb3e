/* A run from start to end, and the public calls that write its outputs to files. */
#include <inttypes.h>

#include "engine/run/run_state.h"

static bool write_sorted_rows(score_run *self, tilesift_error *error) {
    buffer start = {0};
    row_form_append_start(score_run_form(self), &start);
    self->rows += sorter_row_count(self->sorter);
    bool written = report_output_check_size(&self->report, self->rows, error) &&
                   sink_write(self->report.rows, &start, error) &&
                   sorter_write(self->sorter, self->report.rows, error);
    buffer_free(&start);
    return written;
}

static bool make_rows(score_run *self, tilesift_error *error) {
    if (!score_run_early_passes(self, error))
        return false;
    score_run_allow_for_long_rows(self);
    self->sorting.memory = score_run_memory_share(self);
    if (self->summaries.groups != NULL && !grouping_start(self->summaries.groups, &self->sorting, error))
        return false;
    bool leaves_sort_to_merge = self->options.partial && self->options.top < 0;
    if (!score_run_is_sorted(self) || !score_run_has_report(self) || leaves_sort_to_merge)
        return score_run_pass(self, NULL, error);
    if ((self->sorter = sorter_new(&self->sorting)) == NULL)
        return error_memory(error);
    return score_run_pass(self, NULL, error) && write_sorted_rows(self, error);
}

/* Nothing takes its name until everything is written. */
static bool finish(score_run *self, tilesift_error *error) {
    const score_request *request = self->request;
    summary_context context = {request->paths, request->count, request->scorer->tiles_name, self->identity};
    return report_output_finish(&self->report, error) && summing_write(&self->summaries, &context, error) &&
           (!self->options.partial || score_run_finish_partial(self, error)) &&
           report_output_commit(&self->report, error) && summary_files_commit(&self->summaries.files, error);
}

static bool answer(const score_run *self, tilesift_error *error) {
    static const char *const findings[][2] = {
        [TASK_SCORE] = {"entry was rejected", "entries were rejected"},
        [TASK_CHECK] = {"problem was found", "problems were found"},
        [TASK_DIFF] = {"spelling is in one list only", "spellings are in one list only"}};
    uint64_t count = self->task == TASK_SCORE ? self->rejected : self->is_stream ? 0 : self->rows;
    return count == 0 ||
           error_set(error, TILESIFT_NEGATIVE, "%" PRIu64 " %s", count, findings[self->task][count > 1]);
}

/* Gives a remedy to a lack of memory. */
static bool fail(const score_run *self, tilesift_error *error) {
    const score_request *request = self->request;
    if (error_lacks_remedy_for_memory(error) &&
        (score_run_is_sorted(self) || score_run_finds_repeats(self) || self->options.by != NULL))
        error_fill(error, TILESIFT_NO_MEMORY,
                   "out of memory while holding %s; give a smaller --memory, and the rest goes to TMPDIR",
                   score_run_is_sorted(self) && self->task == TASK_SCORE
                       ? "the rows to sort, which --top N or a filter would make fewer"
                   : self->options.by != NULL ? "the groups"
                                              : "the spellings");
    else if (error_lacks_remedy_for_memory(error) && request->count > 0)
        error_memory_for(error, input_name(self->reader.file < self->reading.input.count
                                               ? self->reading.input.paths[self->reader.file]
                                               : request->paths[request->count - 1]));
    return false;
}

bool score_run_work(score_run *self, tilesift_error *error) {
    return (score_run_prepare(self, error) && make_rows(self, error) && finish(self, error) &&
            answer(self, error)) ||
           fail(self, error);
}

static bool execute(score_run *self, tilesift_error *error) {
    bool done = score_run_plan(self, error) ? score_run_work(self, error) : fail(self, error);
    score_run_release(self);
    return done;
}

bool score_run_execute(const score_request *request, tilesift_error *error) {
    return execute(&(score_run){.request = request, .task = TASK_SCORE}, error);
}

bool score_run_check(const score_request *request, const char *ignored, bool sorted, tilesift_error *error) {
    score_run self = {.request = request, .task = TASK_CHECK};
    return problem_finder_init(&self.problems, ignored, sorted, error) && execute(&self, error);
}

bool score_run_diff(const score_request *request, tilesift_error *error) {
    /* The first list names the kept fields, and it is the new one's that are wanted. */
    score_request new_first = *request;
    new_first.paths = (const char *const[]){request->paths[1], request->paths[0]};
    return execute(&(score_run){.request = &new_first, .task = TASK_DIFF}, error);
}

tilesift_status tilesift_score_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                     const tilesift_batch_options *options, const tilesift_run_options *run,
                                     tilesift_error *error) {
    return error_status(
        score_run_execute(&(score_request){scorer, paths, count, options, run, CHUNK_USUAL_SIZE, 0}, error),
        error);
}

static bool needs_report(const tilesift_batch_options *options, tilesift_error *error) {
    return (options != NULL && options->report != NULL) ||
           error_argument(error, "the rows need a place; set the option `report`");
}

/* `check` and `diff` have their own order and no summary, and `check` its own columns too. */
bool task_check_options(const tilesift_batch_options *options, bool is_diff, tilesift_error *error) {
    if (options == NULL)
        return true;
    const tilesift_summary_outputs *summary = options->summary;
    const struct {
        const char *name;
        bool is_refused;
    } refusals[] = {{"summary", summary && (summary->json || summary->text || summary->html ||
                                            summary->letters || summary->groups)},
                    {"weight", options->weight != NULL},
                    {"by", options->by != NULL},
                    {"sort", options->sort != NULL},
                    {"top", options->top >= 0},
                    {"partial", options->partial},
                    {"strict", options->strict},
                    {"shard", is_diff && options->shard != NULL},
                    {"columns", !is_diff && options->columns != NULL},
                    {"keep", !is_diff && options->keep != NULL},
                    {"join", !is_diff && options->joins != NULL && options->joins[0] != NULL},
                    {"delimiter", !is_diff && options->delimiter != NULL},
                    {"no_header", !is_diff && options->no_header},
                    {"no_guard", !is_diff && options->no_guard},
                    {"excel", !is_diff && options->excel},
                    {"unique", !is_diff && options->unique},
                    {"unique_by", !is_diff && options->unique_by != NULL}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (refusals[i].is_refused)
            return error_argument(error, "%s does not take the option `%s`; leave it out",
                                  is_diff ? "diff" : "check", refusals[i].name);
    return true;
}

tilesift_status tilesift_check_lists(const tilesift_scorer *scorer, const char *const *paths, size_t count,
                                     const char *ignore, bool sorted, const tilesift_batch_options *options,
                                     const tilesift_run_options *run, tilesift_error *error) {
    score_request request = {scorer, paths, count, options, run, CHUNK_USUAL_SIZE, 0};
    return error_status(needs_report(options, error) && task_check_options(options, false, error) &&
                            score_run_check(&request, ignore, sorted, error),
                        error);
}

tilesift_status tilesift_diff_lists(const tilesift_scorer *scorer, const char *old_list, const char *new_list,
                                    const tilesift_batch_options *options, const tilesift_run_options *run,
                                    tilesift_error *error) {
    const char *const paths[] = {old_list, new_list};
    score_request request = {scorer, paths, COUNT_OF(paths), options, run, CHUNK_USUAL_SIZE, 0};
    return error_status(needs_report(options, error) && task_check_options(options, true, error) &&
                            score_run_diff(&request, error),
                        error);
}
