#include "run/summing.h"

bool summing_choose(summing *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                    shard part, tilesift_error *error) {
    self->scorer = scorer;
    if (!summary_files_choose(&self->files, options->summary, error))
        return false;
    for (size_t form = 0; form < SUMMARY_FORMS; form++) {
        self->files.paths[form] = shard_expand(part, self->files.paths[form], &self->paths[form]);
        if (!buffer_check(&self->paths[form], error))
            return false;
    }
    return true;
}

bool summing_prepare(summing *self, const column_catalog *columns, unsigned threads, unsigned *needs,
                     tilesift_error *error) {
    (void)columns;
    (void)needs;
    if (!self->files.any)
        return true;
    if ((self->tallies = calloc(threads, sizeof *self->tallies)) == NULL)
        return error_memory(error);
    for (; self->threads < threads; self->threads++)
        if ((self->tallies[self->threads] = tally_new(self->scorer->highest_score)) == NULL)
            return error_memory(error);
    return summary_init(&self->total, self->scorer->highest_score, error);
}

void summing_release(summing *self) {
    for (unsigned i = 0; i < self->threads; i++)
        tally_free(self->tallies[i]);
    free(self->tallies);
    summary_free(&self->total);
    summary_files_close(&self->files);
    for (size_t form = 0; form < SUMMARY_FORMS; form++)
        buffer_free(&self->paths[form]);
}

void summing_job_clear(summing_job *job) {
    job->best.count = 0;
}

void summing_job_free(summing_job *job) {
    best_words_free(&job->best);
}

bool summing_add_batch(const summing *self, unsigned worker, const entry_batch *batch, summing_job *job,
                       tilesift_error *error) {
    (void)error;
    if (self->files.any)
        tally_add(self->tallies[worker], self->scorer, batch, atomic_load(&self->best_floor), &job->best);
    return true;
}

bool summing_add_block(summing *self, const list_block *block, const summing_job *job,
                       tilesift_error *error) {
    (void)error;
    self->total.skipped_lines += block->heading_lines + block->tally.skipped;
    best_words_merge(&self->total.best, &job->best);
    atomic_store(&self->best_floor, best_words_entry_score(&self->total.best));
    return true;
}

bool summing_write(summing *self, const summary_context *context, tilesift_error *error) {
    for (unsigned i = 0; i < self->threads; i++)
        summary_add_tally(&self->total, self->tallies[i]);
    return summary_files_write(&self->files, &self->total, context, error);
}
