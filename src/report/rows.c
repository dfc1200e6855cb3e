#include "report/rows.h"

#include <stdlib.h>

#include "base/names.h"
#include "base/number.h"
#include "base/utf8.h"
#include "score/kernel_tables.h"

#define DEFAULT_COLUMNS "word,score,blanks,status"

static const char *line_end(const row_format *self) {
    return self->excel ? "\r\n" : "\n";
}

static bool make_tails(row_format *self, tilesift_error *error) {
    const tilesift_scorer *scorer = self->scorer;
    self->tails.items = calloc(((size_t)scorer->highest_score + 1) << TAILS_OUTCOME_BITS, TAIL_WIDTH);
    self->tails.marks = (uint8_t)(self->column_count - 1 + strlen(line_end(self)));
    self->tails.has_score = row_format_has(self, COLUMN_SCORE);
    self->tails.has_blanks = row_format_has(self, COLUMN_BLANKS);
    self->tails.has_status = row_format_has(self, COLUMN_STATUS);
    if (self->tails.items == NULL)
        return error_memory(error);
    buffer tail = {0};
    for (unsigned score = 0; score <= scorer->highest_score; score++) {
        for (unsigned outcome = 0; outcome <= OUTCOME_OK + MIN(scorer->set.blanks, scorer->max_length);
             outcome++) {
            tail.size = 0;
            buffer_append_string(&tail, self->column_count > 1 ? self->dialect.delimiter : "");
            columns_append(self->columns + 1, self->column_count - 1,
                           &(entry_view){.result = {(uint16_t)score, (uint8_t)outcome, 0}}, NULL,
                           &self->dialect, &tail);
            buffer_append_string(&tail, line_end(self));
            memcpy(self->tails.items[score << TAILS_OUTCOME_BITS | outcome], buffer_text(&tail).data,
                   tail.size);
        }
    }
    bool made = buffer_check(&tail, error);
    buffer_free(&tail);
    return made;
}

static bool choose_columns(row_format *self, const char *names, tilesift_error *error) {
    text rest = text_of(names);
    for (text name; text_next_item(&rest, ',', &name);) {
        int index = 0;
        if (self->column_count == MOST_COLUMNS)
            return error_argument(error, "--columns: a report can have %d columns; name fewer", MOST_COLUMNS);
        if (!names_choose(column_names, name, "column", &index, error))
            return false;
        self->columns[self->column_count++] = (column)index;
    }
    return true;
}

static bool choose_delimiter(row_format *self, const char *typed, tilesift_error *error) {
    text chosen =
        text_of(text_equals_ignore_case(text_of(typed), "tab") || strcmp(typed, "\\t") == 0 ? "\t" : typed);
    const char *after = chosen.data;
    int32_t character =
        chosen.size > 0 ? utf8_harmless(utf8_next(&after, text_end(chosen))) : UTF8_REPLACEMENT;
    /* Letters, digits and _ occur in the cells that are never quoted. */
    if (after != text_end(chosen) || character == UTF8_REPLACEMENT || character == '"' || character == '_' ||
        ascii_is_letter(chosen.data[0]) || ascii_is_digit(chosen.data[0]))
        return error_argument(error, "--delimiter: '%s' is no good; give tab, or one mark such as ; or |",
                              typed);
    memcpy(self->dialect.delimiter, chosen.data, chosen.size);
    return true;
}

/* The word comes first, and then any of the other default columns, once each. */
static bool suits_plain_rows(const row_format *self) {
    const tilesift_scorer *scorer = self->scorer;
    size_t others = (size_t)row_format_has(self, COLUMN_SCORE) + row_format_has(self, COLUMN_BLANKS) +
                    row_format_has(self, COLUMN_STATUS);
    return self->columns[0] == COLUMN_WORD && self->column_count == 1 + others &&
           kernel_tables_defer(&scorer->tables, self->dialect.delimiter[0]) &&
           scorer->highest_score <= TAILS_HIGHEST_SCORE &&
           MIN(scorer->set.blanks, scorer->max_length) <= TAILS_MOST_BLANKS;
}

bool row_format_init(row_format *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                     tilesift_error *error) {
    static const plain_row_writer *const writers[ISA_COUNT] = ISA_VARIANTS(plain_row_writer);
    *self = (row_format){.scorer = scorer, .dialect = {.guard = !options->no_guard}, .excel = options->excel};
    if (!choose_columns(self, options->columns ? options->columns : DEFAULT_COLUMNS, error) ||
        !choose_delimiter(self, options->delimiter ? options->delimiter : ",", error))
        return false;
    if (!suits_plain_rows(self))
        return true;
    self->plain = writers[scorer->isa];
    return make_tails(self, error);
}

void row_format_free(row_format *self) {
    free(self->tails.items);
}

bool row_format_has(const row_format *self, column wanted) {
    for (size_t i = 0; i < self->column_count; i++)
        if (self->columns[i] == wanted)
            return true;
    return false;
}

void rows_write_start(const row_format *self, bool header, buffer *out) {
    buffer_append_string(out, self->excel ? UTF8_BOM : "");
    for (size_t i = 0; header && i < self->column_count; i++)
        buffer_printf(out, "%s%s", column_names[self->columns[i]],
                      i + 1 < self->column_count ? self->dialect.delimiter : line_end(self));
}

void rows_write_one(const row_format *self, entry_view *entry, row_source *source, buffer *out) {
    size_t start = out->size;
    columns_append(self->columns, self->column_count, entry, source, &self->dialect, out);
    /* Readers take an empty line for no row at all. */
    if (out->size == start)
        buffer_append_string(out, "\"\"");
    buffer_append_padded(out, text_of(line_end(self)), 2);
}

void rows_write(const row_format *self, scorer_space *space, row_source *source, buffer *out) {
    if (self->plain != NULL) {
        self->plain->write(&self->tails, &self->dialect, space, out);
        return;
    }
    for (size_t i = 0; i < space->entries.count; i++) {
        entry_view entry = entry_at(self->scorer, space, i);
        rows_write_one(self, &entry, source, out);
    }
}
