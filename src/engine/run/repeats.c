/* --unique, where the report's order decides which entry of a spelling comes first.
 *
 * One pass sorts the entries by their spelling, and then as the report would. All but the first of each
 * spelling are losers, and the pass that writes the report is told of those. */
#include "engine/run/run_state.h"
#include "engine/sort/spelling_records.h"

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

bool score_run_add_contenders(const score_run *self, const run_job *job, run_worker *worker,
                              tilesift_error *error) {
    const entry_batch *batch = worker->splitter->batch;
    block_rows *rows = &worker->sorting;
    key_list_clear(&worker->keys);
    sort_key_space_clear(&rows->key_space);
    if (!score_run_list_keys(self, worker, batch, &worker->keys, error))
        return false;
    if (!sort_keys_make(&self->sorting.order, batch, &rows->key_space))
        return error_memory(error);
    const batch_keys *order = &rows->key_space.keys;
    sort_record records[BATCH_ENTRIES];
    for (size_t i = 0; i < batch->selected.count; i++) {
        const tile_key *spelling = BUFFER_ITEMS(tile_key, &worker->keys.keys) + i;
        char *key = arena_take(&rows->storage, SPELLING_OVERHEAD + tile_key_content(spelling).size +
                                                   order->size[i] + ROW_ID_SIZE);
        if (key == NULL)
            return error_memory(error);
        char *id = tiles_copy(spelling_record_write(spelling, key), (text){order->data[i], order->size[i]});
        row_id_store(id, job->number, job->rows_before + batch->selected.rows[i]);
        records[i] = (sort_record){key, id, (uint32_t)(id - key), ROW_ID_SIZE};
    }
    block_rows_add_records(rows, records, batch->selected.count);
    return true;
}

typedef struct {
    row_notes *losers;
    buffer spelling; /* the latest */
} ranking;

static bool note_loser(void *context, text key, text id, tilesift_error *error) {
    ranking *self = context;
    text spelling = spelling_record_part(key);
    if (spelling.size == self->spelling.size && tiles_equal(spelling, self->spelling.data))
        return row_notes_add(self->losers, id.data, text_of(""), error);
    self->spelling.size = 0;
    buffer_append_padded(&self->spelling, spelling, KEY_WIDTH);
    return buffer_check(&self->spelling, error);
}

bool score_run_rank_repeats(score_run *self, tilesift_error *error) {
    sort_plan whole = self->sorting;
    ranking ranks = {.losers = &self->losers};
    whole.limit = SIZE_MAX;
    self->pass = PASS_REPEATS;
    list_reader_expect_rewind(&self->reader);
    bool done = ((self->sorter = sorter_new(&whole)) != NULL || error_memory(error)) &&
                score_run_pass(self, error) &&
                sorter_visit(self->sorter, (record_visitor){note_loser, &ranks}, error);
    sorter_free(self->sorter);
    self->sorter = NULL;
    self->pass = PASS_REPORT;
    buffer_free(&ranks.spelling);
    return done && row_notes_sort(&self->losers, &whole, error) && list_reader_rewind(&self->reader, error);
}

void score_run_drop_losers(run_job *job, entry_batch *batch) {
    bool has_lost[BATCH_ENTRIES] = {0};
    bool passes[BATCH_CAPACITY];
    size_t row = 0;
    while (row_note_take(&job->later_losers, job->rows_before + batch->count, &row, &(text){0}))
        has_lost[row - job->rows_before] = true;
    for (size_t i = 0; i < batch->selected.count; i++)
        passes[i] = !has_lost[batch->selected.rows[i]];
    selection_narrow(&batch->selected, passes);
}
