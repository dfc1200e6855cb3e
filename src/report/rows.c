#include "report/rows.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"

enum { WORD_COPY = 32 };

bool row_format_init(row_format *self, const tilesift_scorer *scorer, bool guard, tilesift_error *error) {
    *self = (row_format){{",", guard}, OUTCOME_OK + 1 + MIN(scorer->set.blanks, scorer->max_length), NULL};
    size_t count = (scorer->highest_score + 1) * self->outcomes;
    self->tails = calloc(count, sizeof *self->tails);
    if (self->tails == NULL)
        return error_memory(error);
    for (size_t i = 0; i < count; i++) {
        row_tail *tail = &self->tails[i];
        unsigned outcome = (unsigned)(i % self->outcomes);
        tail->size = (uint8_t)(outcome >= OUTCOME_OK
                                   ? snprintf(tail->bytes, sizeof tail->bytes, ",%u,%u,ok\n",
                                              (uint16_t)(i / self->outcomes), (outcome - OUTCOME_OK) % 100)
                                   : snprintf(tail->bytes, sizeof tail->bytes, ",,,%s\n",
                                              word_status_names[outcome_status(outcome)]));
    }
    return true;
}

void row_format_free(row_format *self) {
    free(self->tails);
}

void rows_write_header(const row_format *self, buffer *out) {
    (void)self;
    buffer_append_string(out, "word,score,blanks,status\n");
}

/* A row is one wide copy of the word and one of its tail. Stops at an entry that is long or was refined. */
static size_t write_plain_rows(const row_format *self, const scorer_space *space, size_t index, buffer *out) {
    const slice *entries = &space->entries;
    const char *bytes = entries->bytes.data;
    const row_tail *tails = self->tails;
    size_t outcomes = self->outcomes;
    char *to = buffer_end(out);
    for (size_t count = entries->count; index < count; index++) {
        size_t start = entries->start[index];
        size_t size = entries->end[index] - start;
        if (size > WORD_COPY)
            break;
        const verdict *result = &space->kernel.verdicts[index];
        const row_tail *tail = &tails[result->score * outcomes + result->outcome];
        size_t tail_size = tail->size;
        memcpy(to, bytes + start, WORD_COPY);
        memcpy(to + size, tail, sizeof *tail);
        to += size + tail_size;
    }
    out->size = (size_t)(to - out->data);
    return index;
}

void rows_write(const row_format *self, scorer_space *space, buffer *out) {
    const slice *entries = &space->entries;
    size_t most = entries->bytes.size + entries->count * sizeof(row_tail);
    for (size_t i = 0;
         buffer_reserve(out, most) && (i = write_plain_rows(self, space, i, out)) < entries->count; i++) {
        verdict result = space->kernel.verdicts[i];
        const row_tail *tail = &self->tails[result.score * self->outcomes + result.outcome];
        escape_csv(out, slice_entry(entries, i), &self->dialect);
        buffer_append(out, tail->bytes, tail->size);
    }
}
