/* A batch's part in the early passes: asking about its rows, and acting on what was found. */
#include "engine/run/run_state.h"

bool score_run_list_keys(const score_run *self, run_worker *worker, const entry_batch *batch, key_list *keys,
                         tilesift_error *error) {
    if (self->options.unique_by == NULL)
        return key_list_add(keys, batch, batch->keys, error);
    column_values *values = &worker->testing.values;
    arena_reset(&values->storage);
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(self->request->scorer, batch, first);
        if (!column_compute(&alphagram_column, window, values, NULL))
            return error_memory(error);
        for (size_t i = 0; i < window.count; i++)
            worker->alphagrams[window.rows[i]] = values->keys[i];
    }
    return key_list_add(keys, batch, worker->alphagrams, error);
}

static bool add_for_top(const score_run *self, const run_job *job, run_worker *worker,
                        tilesift_error *error) {
    entry_batch *batch = &worker->batch;
    block_rows *rows = &worker->sorting;
    text cutoff = buffer_text(&self->sorter->cutoff);
    uint64_t *ids = arena_take(&rows->storage, batch->selected.count * sizeof *ids);
    if (ids == NULL ||
        (cutoff.size > 0 && !sort_keys_narrow(&self->sorting.order, cutoff, batch, &rows->key_space)) ||
        !sort_keys_make(&self->sorting.order, batch, &rows->key_space))
        return error_memory(error);
    const batch_keys *keys = &rows->key_space.keys;
    for (size_t i = 0; i < batch->selected.count; i++) {
        ids[i] = row_id_of(job->number, job->rows_before + batch->selected.rows[i]);
        block_rows_add_records(
            rows, &(sort_record){keys->data[i], (const char *)&ids[i], keys->size[i], sizeof *ids}, 1);
    }
    return true;
}

static uint64_t mark_of_first_row(const score_run *self, const run_job *job, const entry_batch *batch) {
    return row_id_of(job->number, job->rows_before) |
           (self->task == TASK_DIFF && batch->file_number > 0 ? MARK_OLD_LIST : 0);
}

/* An entry that a filter drops is no row of `diff`, but its list still has it. */
static bool add_for_diff(score_run *self, const run_job *job, run_worker *worker, const selection *all,
                         tilesift_error *error) {
    entry_batch *batch = &worker->batch;
    bool is_old = batch->file_number > 0;
    bool passes[BATCH_ENTRIES] = {0};
    for (size_t i = 0; i < batch->selected.count; i++)
        passes[batch->selected.rows[i]] = true;
    batch->selected = *all;
    if (self->options.lowercase_only)
        narrow_to_lowercase(batch, self->settings.isa);
    if (batch->selected.count > 0 && !atomic_load(&self->has_entries[is_old]))
        atomic_store(&self->has_entries[is_old], true);
    if (!key_list_add(&worker->keys, batch, batch->keys, error))
        return false;
    uint64_t first_mark = mark_of_first_row(self, job, batch);
    for (size_t i = 0; i < batch->selected.count; i++) {
        size_t row = batch->selected.rows[i];
        key_entry_append(&worker->entries, BUFFER_ITEMS(tile_key, &worker->keys.keys) + i,
                         (first_mark + row) | (passes[row] ? 0 : MARK_NO_ROW), (text){0});
    }
    return buffer_check(&worker->entries, error);
}

bool score_run_ask_about_rows(score_run *self, const run_job *job, run_worker *worker, const selection *all,
                              tilesift_error *error) {
    const entry_batch *batch = &worker->batch;
    bool seeks_repeats = self->pass == PASS_REPEATS;
    key_list_clear(&worker->keys);
    if (self->pass == PASS_TOP)
        return add_for_top(self, job, worker, error);
    if (self->pass == PASS_DIFF)
        return add_for_diff(self, job, worker, all, error);
    if (!(seeks_repeats ? score_run_list_keys(self, worker, batch, &worker->keys, error)
                        : key_list_add(&worker->keys, batch, batch->keys, error)))
        return false;
    sort_key_space *order = &worker->sorting.key_space;
    bool ranks = seeks_repeats && self->ranks_repeats;
    uint64_t first_mark = mark_of_first_row(self, job, batch);
    sort_key_space_clear(order);
    if (ranks && !sort_keys_make(&self->sorting.order, batch, order))
        return error_memory(error);
    for (size_t i = 0; i < batch->selected.count; i++) {
        size_t row = batch->selected.rows[i];
        uint64_t place[2] = {0};
        text extra = ranks                     ? (text){order->keys.data[i], order->keys.size[i]}
                     : self->pass == PASS_JOIN ? entry_batch_word(batch, row)
                                               : (text){0};
        if (seeks_repeats && self->task == TASK_CHECK) {
            *place = problem_place(&job->checking, batch, row);
            extra = (text){(const char *)place, sizeof *place};
        }
        key_entry_append(&worker->entries, BUFFER_ITEMS(tile_key, &worker->keys.keys) + i, first_mark + row,
                         extra);
    }
    return buffer_check(&worker->entries, error);
}

void score_run_apply_findings(const score_run *self, const run_job *job, run_worker *worker,
                              entry_batch *batch, bool are_counted) {
    selection *selected = &batch->selected;
    for (size_t number = 0; number < self->finding_count; number++) {
        const finding *found = &self->findings[number];
        if (found->use == NOTED_ARE_DUPLICATES || (found->use == NOTED_ARE_WRITTEN) != are_counted)
            continue;
        const block_notes notes = job->notes[number];
        bool passes[BATCH_CAPACITY];
        for (size_t i = 0; i < selected->count; i++) {
            const char *note = block_notes_find(&notes, job->rows_before + selected->rows[i]);
            passes[i] = (note != NULL) != (found->use == NOTED_ARE_DROPPED);
            if (found->use == NOTED_ARE_JOINED)
                worker->joined[found->join][selected->rows[i]] = note != NULL ? note : empty_joined_record;
        }
        if (found->use != NOTED_ARE_JOINED)
            selection_narrow(selected, passes);
    }
}

bool score_run_recall_duplicates(const score_run *self, run_job *job, const entry_batch *batch,
                                 tilesift_error *error) {
    key_list *keys = &job->keys;
    size_t count = keys->count + batch->selected.count;
    if (!buffer_reserve(&keys->answers, count * sizeof(bool)) ||
        !buffer_reserve(&keys->values, count * sizeof(uint64_t)))
        return error_memory(error);
    for (size_t i = 0; i < batch->selected.count; i++, keys->count++) {
        const char *note = block_notes_find(&job->notes[self->finding_count - 1],
                                            job->rows_before + batch->selected.rows[i]);
        BUFFER_ITEMS(bool, &keys->answers)[keys->count] = note == NULL;
        if (note != NULL)
            memcpy(BUFFER_ITEMS(uint64_t, &keys->values) + keys->count, note, sizeof(uint64_t));
    }
    return true;
}
