/* Working out the pieces of a row, once for a run. */
#include "engine/writers/row_writer.h"

#include "core/base/number.h"

static void piece_free(row_piece *self) {
    buffer_free(&self->text);
    buffer_free(&self->sizes);
}

void row_writer_free(row_writer *self) {
    for (size_t i = 0; i < self->piece_count; i++)
        piece_free(&self->pieces[i]);
    free(self->pieces);
    free(self->tiles);
    row_form_free(&self->form);
}

static bool list_pieces(row_writer *self) {
    const column_catalog *columns = self->columns;
    self->pieces = calloc(2 * columns->shown_count + 1, sizeof *self->pieces);
    for (size_t place = 0; self->pieces != NULL && place <= columns->shown_count; place++) {
        buffer *gap = &self->pieces[self->piece_count].text;
        buffer_append_text(gap, self->form.gaps[place]);
        self->piece_count += gap->data != NULL;
        if (gap->failed)
            return false;
        if (place < columns->shown_count) {
            self->pieces[self->piece_count++] = (row_piece){.column = columns->shown[place].column,
                                                            .type = self->form.layout.fields[place].type};
            self->needs |= columns->shown[place].column->needs;
        }
    }
    return self->pieces != NULL;
}

static size_t count_ready_texts(const tilesift_scorer *scorer) {
    return ((size_t)scorer->highest_score + 1) << READY_OUTCOME_BITS;
}

/* The texts lie end to end, and the piece's `sizes` are still their ends. */
static bool space_evenly(text texts, row_piece *fused) {
    uint32_t *sizes = BUFFER_ITEMS(uint32_t, &fused->sizes);
    size_t count = BUFFER_COUNT(uint32_t, &fused->sizes);
    fused->stride = TAIL_WIDTH;
    for (size_t i = count; i-- > 0;) {
        sizes[i] -= i > 0 ? sizes[i - 1] : 0;
        while (fused->stride < sizes[i])
            fused->stride *= 2;
    }
    if (!buffer_reserve(&fused->text, count * fused->stride))
        return false;
    for (size_t i = 0; i < count; texts = text_from(texts, sizes[i++]))
        memcpy(fused->text.data + i * fused->stride, texts.data, sizes[i]);
    return true;
}

/* Writes the pieces for a made-up batch that has every outcome and score. */
static bool make_ready_texts(const row_writer *self, const row_piece *pieces, size_t count,
                             row_piece *fused) {
    struct {
        entry_batch batch;
        row_writer_space space;
    } *own = aligned_calloc(1, sizeof *own);
    bool made = own != NULL;
    buffer texts = {0};
    for (size_t first = 0, all = count_ready_texts(self->scorer); made && first < all;
         first += BATCH_ENTRIES) {
        selection_of_all(&own->batch.selected, MIN(all - first, BATCH_ENTRIES));
        for (size_t row = 0; row < own->batch.selected.count; row++)
            own->batch.verdicts[row] = ready_verdict(first + row);
        made = row_writer_join_pieces(self, pieces, count, &own->batch, &own->space, &texts, &fused->sizes);
    }
    if (own != NULL)
        row_writer_space_free(&own->space);
    free(own);
    made = made && !texts.failed && !fused->sizes.failed && space_evenly(buffer_text(&texts), fused);
    buffer_free(&texts);
    return made;
}

/* A long heading of JSON Lines is not worth repeating for every score. */
static bool can_be_ready(const row_piece *piece) {
    enum { MAX_GAP_SIZE = 32 };
    return piece->column == NULL ? piece->text.size <= MAX_GAP_SIZE
                                 : piece->column->needs == NEEDS_OUTCOME_AND_SCORE;
}

/* Makes one piece of each run of them that depends on the outcome and the score alone. */
static bool fuse_pieces(row_writer *self) {
    for (row_piece *first = self->pieces; first < self->pieces + self->piece_count; first++) {
        row_piece *all_end = self->pieces + self->piece_count;
        row_piece *end = first;
        while (end < all_end && can_be_ready(end))
            end++;
        /* The line end after a lone word is fused too, so that it can be a tail. */
        if (end - first < 2 && !(end > first && self->columns->shown_count == 1))
            continue;
        row_piece fused = {0};
        bool made = make_ready_texts(self, first, (size_t)(end - first), &fused);
        for (row_piece *part = first; part < end; part++)
            piece_free(part);
        *first = fused;
        memmove(first + 1, end, (size_t)(all_end - end) * sizeof *end);
        self->piece_count -= (size_t)(end - first - 1);
        if (!made)
            return false;
    }
    return true;
}

/* Text of one byte is no piece of its own, but the separator of the column before it. */
static void absorb_separators(row_writer *self) {
    size_t kept = 1;
    for (size_t i = 1; i < self->piece_count; i++) {
        row_piece piece = self->pieces[i];
        if (piece.column == NULL && piece.stride == 0 && piece.text.size == 1) {
            self->pieces[kept - 1].separator = piece.text.data[0];
            piece_free(&piece);
        } else {
            self->pieces[kept++] = piece;
        }
    }
    self->piece_count = kept;
}

static size_t count_shown(const row_writer *self, const column *wanted) {
    size_t count = 0;
    for (size_t place = 0; place < self->columns->shown_count; place++)
        count += self->columns->shown[place].column == wanted;
    return count;
}

/* For rows of the word and then any of the other default columns, once each. */
static void choose_tails(row_writer *self) {
    row_tails tails = {
        .marks = (uint8_t)(self->columns->shown_count + self->form.dialect.excel),
        .has_score = count_shown(self, &score_column) > 0,
        .has_blanks = count_shown(self, &blanks_column) > 0,
        .has_status = count_shown(self, &status_column) > 0,
    };
    tails.items = self->pieces[1].text.data;
    if (self->pieces[0].column == &word_column && self->pieces[1].stride == TAIL_WIDTH &&
        self->form.dialect.form == REPORT_CSV && dialect_passes_plain_text(&self->form.dialect) &&
        self->columns->shown_count == 1U + tails.has_score + tails.has_blanks + tails.has_status)
        self->tails = tails;
}

bool row_writer_choose_columns(const report_dialect *dialect, column_catalog *columns, const char *names,
                               const column *leading, const kept_fields *kept, tilesift_error *error) {
    columns->shows_each_once = dialect_is_json(dialect);
    if (dialect->form != REPORT_WORDS)
        return catalog_init(columns, names, leading, kept, error);
    if (leading != NULL)
        return error_argument(error, "--to words cannot show the column '%s'; give --to csv", leading->name);
    if (names != NULL && !text_equals_ignore_case(text_of(names), "word"))
        return error_argument(error, "--to words writes the entries alone; leave it out, or --columns");
    if (!catalog_init(columns, "word", NULL, kept, error))
        return false;
    columns->shown_count = 1;
    return true;
}

bool row_writer_init(row_writer *self, const tilesift_scorer *scorer, const column_catalog *columns,
                     const report_dialect *dialect, tilesift_error *error) {
    *self = (row_writer){.scorer = scorer, .columns = columns, .form.dialect = *dialect};
    for (size_t i = 0; i < columns->shown_count; i++)
        row_form_add_column(&self->form, columns->shown[i].heading, columns->shown[i].column, scorer);
    if (!row_form_complete(&self->form, error))
        return false;
    self->tiles = calloc(1, sizeof *self->tiles);
    if (self->tiles == NULL || !list_pieces(self))
        return error_memory(error);
    tile_printer_init(self->tiles, scorer);
    bool has_few_verdicts = scorer->highest_score <= READY_MAX_SCORE &&
                            MIN(scorer->set.blanks, scorer->max_length) <= READY_MAX_BLANKS;
    if (has_few_verdicts && !fuse_pieces(self))
        return error_memory(error);
    choose_tails(self);
    absorb_separators(self);
    return true;
}
