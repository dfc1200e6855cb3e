#include "report/rows.h"

#include <stdlib.h>

#include "base/number.h"

/* Appends all that follows the word in a default row. */
static void append_tail(const row_format *self, verdict result, buffer *out) {
    buffer_append_string(out, self->dialect.delimiter);
    if (verdict_is_ok(result))
        buffer_append_number(out, result.score);
    buffer_append_string(out, self->dialect.delimiter);
    if (verdict_is_ok(result))
        buffer_append_number(out, verdict_blanks(result));
    buffer_append_string(out, self->dialect.delimiter);
    buffer_append_string(out, word_status_names[outcome_status(result.outcome)]);
    buffer_append_byte(out, '\n');
}

static bool make_tails(row_format *self, const tilesift_scorer *scorer, tilesift_error *error) {
    self->tails =
        (row_tails){calloc(((size_t)scorer->highest_score + 1) << TAILS_OUTCOME_BITS, TAIL_WIDTH), 1};
    if (self->tails.items == NULL)
        return error_memory(error);
    buffer tail = {0};
    for (unsigned score = 0; score <= scorer->highest_score; score++) {
        for (unsigned outcome = 0; outcome <= OUTCOME_OK + MIN(scorer->set.blanks, scorer->max_length);
             outcome++) {
            tail.size = 0;
            append_tail(self, (verdict){.score = (uint16_t)score, .outcome = (uint8_t)outcome}, &tail);
            memcpy(self->tails.items[score << TAILS_OUTCOME_BITS | outcome], buffer_text(&tail).data,
                   tail.size);
        }
    }
    bool made = buffer_check(&tail, error);
    buffer_free(&tail);
    return made;
}

bool row_format_init(row_format *self, const tilesift_scorer *scorer, bool guard, tilesift_error *error) {
    static const plain_row_writer *const writers[ISA_COUNT] = ISA_VARIANTS(plain_row_writer);
    *self = (row_format){.dialect = {",", guard}};
    if (scorer->highest_score > TAILS_HIGHEST_SCORE ||
        MIN(scorer->set.blanks, scorer->max_length) > TAILS_MOST_BLANKS)
        return true;
    self->plain = writers[scorer->isa];
    return make_tails(self, scorer, error);
}

void row_format_free(row_format *self) {
    free(self->tails.items);
}

void rows_write_header(const row_format *self, buffer *out) {
    (void)self;
    buffer_append_string(out, "word,score,blanks,status\n");
}

void rows_write(const row_format *self, scorer_space *space, buffer *out) {
    if (self->plain != NULL) {
        self->plain->write(&self->tails, &self->dialect, space, out);
        return;
    }
    for (size_t i = 0; i < space->entries.count; i++) {
        escape_csv(out, slice_entry(&space->entries, i), &self->dialect);
        append_tail(self, space->kernel.verdicts[i], out);
    }
}
