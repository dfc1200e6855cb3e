#include "engine/run/batch_steps.h"

#include "reader/split/scored_batch.h"

static bool take_fields(const score_run *self, const run_job *data, run_worker *worker, entry_batch *batch,
                        tilesift_error *error) {
    batch->joined = worker->joined;
    return (self->kept.count == 0 && !self->kept.keeps_all) ||
           splitter_take_kept_fields(worker->splitter, data->block, &self->settings, batch, error);
}

static bool find_fields(const score_run *self, const run_job *data, run_worker *worker, entry_batch *batch,
                        tilesift_error *error) {
    return take_fields(self, data, worker, batch, error) &&
           (self->joins.count == 0 || joins_look_up(&self->joins, batch, &worker->keys, error));
}

static bool check_fields(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                         unsigned uses, tilesift_error *error) {
    return fields_check((field_check){self->request->scorer, &self->columns, 0, uses}, batch, &worker->fields,
                        &data->fault, error);
}

bool batch_score(const score_run *self, run_job *data, run_worker *worker, tilesift_error *error) {
    const tilesift_scorer *scorer = self->request->scorer;
    entry_batch *batch = worker->splitter->batch;
    if (!scorer_judge_batch(scorer, worker->splitter, self->needs & NEEDS_KEYS, &worker->scoring, error))
        return false;
    if (self->monitor.options.notice != NULL && self->pass == PASS_REPORT)
        scorer_tally_entries(scorer, batch, &data->block->tally);
    if (self->options.strict)
        data->rejected += scorer_kernel(scorer)->count_below(batch->verdicts, batch->count, OUTCOME_OK);
    lexicon_lookups_begin(worker->lookups, &self->lexicon, scorer->isa, batch);
    return true;
}

bool batch_filter(const score_run *self, const run_job *data, run_worker *worker, tilesift_error *error) {
    score_run_apply_findings(self, data, worker, worker->splitter->batch, false);
    return filters_apply(&self->filters, worker->splitter->batch, &worker->keys, error);
}

bool batch_test_conditions(const score_run *self, run_job *data, run_worker *worker, tilesift_error *error) {
    entry_batch *batch = worker->splitter->batch;
    return (!self->conditions.needs_fields ||
            (find_fields(self, data, worker, batch, error) &&
             check_fields(self, data, worker, batch, FIELD_IS_TESTED, error))) &&
           conditions_apply(&self->conditions, batch, &worker->testing, error);
}

bool batch_score_and_select(const score_run *self, run_job *data, run_worker *worker, tilesift_error *error) {
    return batch_score(self, data, worker, error) && batch_filter(self, data, worker, error) &&
           batch_test_conditions(self, data, worker, error);
}

bool batch_complete_fields(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                           tilesift_error *error) {
    /* A worker has room for the fields of one batch, so those that waited have lost theirs. */
    bool has_fields = self->conditions.needs_fields && self->seen == NULL;
    return self->settings.kept == NULL ||
           ((has_fields || find_fields(self, data, worker, batch, error)) &&
            check_fields(self, data, worker, batch, FIELD_IS_COUNTED | FIELD_IS_TYPED, error));
}

bool batch_tally_and_write(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                           tilesift_error *error) {
    if (!batch_complete_fields(self, data, worker, batch, error))
        return false;
    if (self->options.partial && score_run_has_report(self))
        return score_run_add_partial_rows(self, data, worker, batch, error);
    if (!summing_add_batch(&self->summaries, (unsigned)(worker - self->workers), batch, &worker->fields,
                           &data->summed, &data->fault, error))
        return false;
    score_run_apply_findings(self, data, worker, batch, true);
    if (self->sorter != NULL)
        return sorter_add_batch(self->sorter, batch, &self->writer, &worker->writing, &worker->sorting,
                                error);
    data->row_count += batch->selected.count;
    if (score_run_fills_columns(self))
        return arrow_write(&self->writer, batch, &worker->writing.values, data->records, error);
    return !score_run_has_report(self) ||
           row_writer_write(&self->writer, batch, &worker->writing, &data->rows.bytes, NULL, error);
}
