/* Scoring words that the caller holds in memory. */
#include "score/scorer.h"

#include "base/number.h"

/* Lays as many words as fit into a batch, each with a line end on both sides as in a block. */
static bool gather_words(entry_batch *batch, const char *const *words, size_t count) {
    buffer *bytes = &batch->cleaned;
    bytes->size = batch->count = 0;
    buffer_append_byte(bytes, '\n');
    for (; batch->count < MIN(count, BATCH_ENTRIES); batch->count++) {
        size_t size = text_without_line_end(text_of(words[batch->count])).size;
        batch->words.start[batch->count] = (uint32_t)bytes->size - 1;
        /* The kernel defers an empty entry, so a huge word needs no copy. */
        buffer_append(bytes, words[batch->count], size <= LIST_LINE_LIMIT ? size : 0);
        batch->words.end[batch->count] = (uint32_t)bytes->size - 1;
        buffer_append_byte(bytes, '\n');
    }
    if (bytes->failed)
        return false;
    memset(buffer_end(bytes), 0, BUFFER_PADDING);
    batch->bytes = text_from(buffer_text(bytes), 1);
    return true;
}

static bool score_words(const tilesift_scorer *self, const char *const *words, size_t count,
                        tilesift_verdict *verdicts, entry_batch *batch, scorer_space *space) {
    for (size_t done = 0; done < count; done += batch->count) {
        if (!gather_words(batch, words + done, count - done) ||
            !scorer_kernel(self)->score(&self->tables, batch, false, &space->kernel))
            return false;
        for (size_t i = 0; i < space->kernel.deferred_count; i++) {
            size_t row = space->kernel.deferred[i];
            batch->verdicts[row] = scorer_judge(
                self, text_trim(text_without_line_end(text_of(words[done + row]))), &space->spelled);
        }
        for (size_t row = 0; row < batch->count; row++) {
            verdict found = batch->verdicts[row];
            verdicts[done + row] = (tilesift_verdict){outcome_status(found.outcome), found.score,
                                                      (int)verdict_blanks(found), found.length};
        }
    }
    return true;
}

tilesift_status tilesift_score_words(const tilesift_scorer *scorer, const char *const *words, size_t count,
                                     tilesift_verdict *verdicts, tilesift_error *error) {
    struct {
        entry_batch batch;
        scorer_space space;
    } *own = aligned_calloc(1, sizeof *own);
    if (own == NULL)
        return error_status(error_memory(error), error);
    bool scored =
        (score_words(scorer, words, count, verdicts, &own->batch, &own->space) || error_memory(error)) &&
        spelling_check(&own->space.spelled, error);
    entry_batch_free(&own->batch);
    scorer_space_free(&own->space);
    free(own);
    return error_status(scored, error);
}
