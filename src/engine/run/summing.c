#include "engine/run/summing.h"

bool summing_choose(summing *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                    shard part, tilesift_error *error) {
    self->scorer = scorer;
    summary_files files = summary_files_for(options->summary);
    files.letters = self->files.letters;
    files.groups = self->files.groups;
    self->files = files;
    for (size_t form = 0; form < SUMMARY_FORMS; form++) {
        self->files.paths[form] = shard_expand(part, self->files.paths[form], &self->paths[form]);
        if (!buffer_check(&self->paths[form], error))
            return false;
    }
    const char *const *paths = self->files.paths;
    bool is_stored_or_drawn = paths[SUMMARY_JSON] != NULL || paths[SUMMARY_HTML] != NULL;
    self->counts_verdicts = is_stored_or_drawn || paths[SUMMARY_TEXT] != NULL;
    self->counts_tiles = is_stored_or_drawn || paths[SUMMARY_LETTERS] != NULL || files.letters.is_streamed;
    self->by = options->by;
    if ((self->by != NULL) != (paths[SUMMARY_GROUPS] != NULL || files.groups.is_streamed))
        return error_argument(
            error, "the option `by` and the summary's output `groups` go together; set both, or neither");
    return summary_files_choose_forms(&self->files, options, error);
}

bool summing_prepare(summing *self, const column_catalog *columns, unsigned threads, unsigned *needs,
                     tilesift_error *error) {
    self->weight = columns->weight;
    *needs |= self->counts_tiles ? NEEDS_KEYS : 0;
    if (self->by != NULL && !grouping_new(self->scorer, columns, self->by, threads, &self->files.groups.form,
                                          needs, &self->groups, error))
        return false;
    if (!self->counts_verdicts && !self->counts_tiles)
        return true;
    if ((self->tallies = calloc(threads, sizeof *self->tallies)) == NULL)
        return error_memory(error);
    for (; self->threads < threads; self->threads++)
        if ((self->tallies[self->threads] = tally_new(self->scorer)) == NULL)
            return error_memory(error);
    if (!summary_init(&self->total, self->scorer->highest_score, error))
        return false;
    summary_name_tiles(&self->total, &self->scorer->set);
    return true;
}

void summing_release(summing *self) {
    for (unsigned i = 0; i < self->threads; i++)
        tally_free(self->tallies[i]);
    free(self->tallies);
    grouping_free(self->groups);
    summary_free(&self->total);
    summary_files_close(&self->files);
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        buffer_free(&self->paths[form]);
}

void summing_job_clear(summing_job *job) {
    job->best.count = 0;
    job->weighed = (weighted_totals){0};
    block_groups_clear(&job->groups);
}

void summing_job_free(summing_job *job) {
    best_words_free(&job->best);
    block_groups_free(&job->groups);
}

static bool count_batch(const summing *self, unsigned worker, const entry_batch *batch,
                        const uint64_t *weights, summing_job *job, tilesift_error *error) {
    if (self->counts_tiles)
        tally_add_tiles(self->tallies[worker], batch, weights);
    if (self->counts_verdicts) {
        tally_add_verdicts(self->tallies[worker], batch, weights, atomic_load(&self->best_floor), &job->best);
        if (!tally_add_bad_characters(self->tallies[worker], batch, weights, error))
            return false;
    }
    return self->groups == NULL ||
           grouping_add_batch(self->groups, worker, batch, weights, &job->groups, error);
}

bool summing_add_batch(const summing *self, unsigned worker, entry_batch *batch, field_space *space,
                       summing_job *job, row_fault *fault, tilesift_error *error) {
    if (self->weight == NULL)
        return count_batch(self, worker, batch, NULL, job, error);
    uint64_t weights[BATCH_ENTRIES];
    if (!weights_read(self->weight, batch, space, weights, fault))
        return error_memory(error);
    weighted_totals_add_batch(&job->weighed, batch, weights);
    return count_batch(self, worker, batch, weights, job, error);
}

bool summing_end_block(const summing *self, const pipeline_job *job, summing_job *summed,
                       tilesift_error *error) {
    return self->groups == NULL || grouping_end_block(self->groups, job, &summed->groups, error);
}

bool summing_add_block(summing *self, const list_block *block, const summing_job *job,
                       tilesift_error *error) {
    self->total.skipped_lines += block->heading_lines + block->tally.skipped;
    best_words_merge(&self->total.best, &job->best);
    atomic_store(&self->best_floor, best_words_entry_score(&self->total.best));
    weighted_totals_add(&self->weighed, job->weighed);
    if (self->weighed.is_too_high)
        return error_input(error, block->name, 0, SUMMARY_TOO_HIGH);
    return self->groups == NULL || grouping_add_block(self->groups, &job->groups, error);
}

bool summing_write(summing *self, const summary_context *context, tilesift_error *error) {
    for (unsigned i = 0; i < self->threads; i++)
        if (!summary_add_tally(&self->total, self->tallies[i], error))
            return false;
    if (self->weight != NULL)
        self->total.weight = self->weight->name;
    /* The groups of a partial report have no output here. */
    return (self->files.groups.output.rows == NULL ||
            grouping_write(self->groups, &self->files.groups.output, error)) &&
           summary_files_write(&self->files, &self->total, context, error);
}
