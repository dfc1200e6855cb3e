#include "tiles/score/words.h"

#include "core/base/number.h"
#include "core/base/utf8.h"

enum { ENTRY_MAX_BYTES = 64 << 10 };

static text word_at(const word_array *words, size_t place) {
    return words->strings != NULL
               ? text_without_line_end(text_of(words->strings[place]))
               : text_between(words->bytes + words->offsets[place], words->bytes + words->offsets[place + 1]);
}

/* The kernel needs nothing between words. But it reads a little around them all, and would join the halves of
 * a character that two of them share. */
static bool point_to_words(entry_batch *batch, const word_array *words, size_t first) {
    enum { MAX_BYTES = 1 << 20 };
    if (words->strings != NULL)
        return false;
    const int32_t *offsets = words->offsets + first;
    text all = text_between(words->bytes + offsets[0], words->bytes + offsets[batch->count]);
    if (all.data == words->readable.data || text_end(words->readable) - text_end(all) <= BUFFER_PADDING ||
        all.size > MAX_BYTES)
        return false;
    uint32_t *restrict start = batch->words.start;
    uint32_t *restrict end = batch->words.end;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        start[i] = (uint32_t)(offsets[i] - offsets[0]);
        end[i] = (uint32_t)(offsets[i + 1] - offsets[0]);
    }
    batch->bytes = (text){all.data, all.size + 1}; /* where a block has its last line end */
    bool splits_character = utf8_is_continuation(*text_end(all));
    for (size_t i = 0, count = batch->count; i < count; i++)
        splits_character |= utf8_is_continuation(all.data[start[i]]);
    return !splits_character;
}

/* Gives each word a line end on both sides, as in a block. */
static bool copy_words(entry_batch *batch, const word_array *words, size_t first, buffer *bytes) {
    bytes->size = 0;
    buffer_append_byte(bytes, '\n');
    for (size_t i = 0; i < batch->count; i++) {
        text word = word_at(words, first + i);
        batch->words.start[i] = (uint32_t)bytes->size - 1;
        /* The kernel defers an empty entry, so a huge word needs no copy. */
        buffer_append(bytes, word.data, word.size <= ENTRY_MAX_BYTES ? word.size : 0);
        batch->words.end[i] = (uint32_t)bytes->size - 1;
        buffer_append_byte(bytes, '\n');
    }
    if (bytes->failed)
        return false;
    memset(buffer_end(bytes), 0, BUFFER_PADDING);
    batch->bytes = text_from(buffer_text(bytes), 1);
    return true;
}

bool scorer_judge_words(const tilesift_scorer *self, const word_array *words, size_t first, bool with_keys,
                        bool with_text, entry_batch *batch, scorer_space *space, tilesift_error *error) {
    batch->count = MIN(words->count - first, BATCH_ENTRIES);
    batch->cleaned.size = 0;
    arena_reset(&batch->long_keys);
    if (!(point_to_words(batch, words, first) || copy_words(batch, words, first, &space->copied_words)) ||
        !scorer_kernel(self)->score(&self->tables, batch, with_keys, &space->kernel))
        return error_memory(error);
    for (size_t i = 0; i < space->kernel.deferred_count; i++) {
        size_t row = space->kernel.deferred[i];
        text word = word_at(words, first + row);
        text entry = text_trim(words->strings != NULL ? word : text_without_line_end(word));
        if (!scorer_judge_row(self, entry, batch, row, with_keys, &space->spelled) ||
            (with_text && !entry_batch_set_cleaned(batch, &batch->words, row, word)))
            return error_memory(error);
    }
    selection_of_all(&batch->selected, batch->count);
    return spelling_check(&space->spelled, error);
}

static tilesift_verdict public_verdict(verdict found) {
    return (tilesift_verdict){outcome_status(found.outcome), found.score, (int)verdict_blanks(found),
                              found.length};
}

static tilesift_status fill_verdicts(const tilesift_scorer *self, const word_array *words,
                                     tilesift_verdict *verdicts, tilesift_error *error) {
    struct {
        entry_batch batch;
        scorer_space space;
    } *own = aligned_calloc(1, sizeof *own);
    if (own == NULL)
        return error_status(error_memory(error), error);
    bool scored = true;
    for (size_t done = 0; scored && done < words->count; done += own->batch.count) {
        scored = scorer_judge_words(self, words, done, false, false, &own->batch, &own->space, error);
        for (size_t row = 0; scored && row < own->batch.count; row++)
            verdicts[done + row] = public_verdict(own->batch.verdicts[row]);
    }
    entry_batch_free(&own->batch);
    scorer_space_free(&own->space);
    free(own);
    return error_status(scored, error);
}

tilesift_status tilesift_score_words(const tilesift_scorer *scorer, const char *const *words, size_t count,
                                     tilesift_verdict *verdicts, tilesift_error *error) {
    return fill_verdicts(scorer, &(word_array){.count = count, .strings = words}, verdicts, error);
}

tilesift_status tilesift_score_joined_words(const tilesift_scorer *scorer, const char *bytes,
                                            const int32_t *offsets, size_t count, tilesift_verdict *verdicts,
                                            tilesift_error *error) {
    for (size_t i = 0; i < count; i++)
        if (offsets[i] < 0 || offsets[i + 1] < offsets[i])
            return error_status(
                error_argument(error, "word %zu starts before the bytes, or ends before it starts", i + 1),
                error);
    word_array words = {.count = count, .offsets = offsets, .bytes = bytes};
    if (count > 0)
        words.readable = text_between(bytes + offsets[0], bytes + offsets[count]);
    return fill_verdicts(scorer, &words, verdicts, error);
}

tilesift_status tilesift_score_word(const tilesift_scorer *scorer, const char *word, size_t size,
                                    tilesift_verdict *result, tilesift_error *error) {
    spelling spelled = {0};
    *result =
        public_verdict(scorer_judge(scorer, text_trim(text_without_line_end((text){word, size})), &spelled));
    bool scored = spelling_check(&spelled, error);
    spelling_free(&spelled);
    return error_status(scored, error);
}
