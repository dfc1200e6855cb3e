#include "engine/fields/field_types.h"

#include "core/base/names.h"
#include "core/base/number.h"
#include "reader/split/batches.h"
#include "reader/split/scored_batch.h"

const char *const cell_type_names[] = {"integer", "real", "text", NULL};

bool decimal_mark_choose(const char *option, const char *typed, decimal_mark *mark, tilesift_error *error) {
    *mark = typed == NULL ? MARK_UNKNOWN : strcmp(typed, ",") == 0 ? MARK_COMMA : MARK_POINT;
    return *mark != MARK_POINT || strcmp(typed, ".") == 0 ||
           error_argument(error, "%s: '%s' is no good; give , for 1.200,5 or . for 1,200.5", option, typed);
}

/* A whole number that is too long for an integer is most likely an id, whose last digits a real would lose.
 */
cell_type cell_type_of(text cell, decimal_mark mark) {
    numeral number;
    if (!numeral_parse(cell, mark, &number) || number.has_leading_zero)
        return CELLS_TEXT;
    if (number.looks_whole)
        return numeral_to_integer(&number, &(int64_t){0}) ? CELLS_INTEGER : CELLS_TEXT;
    return numeral_to_double(&number, &(double){0}) ? CELLS_REAL : CELLS_TEXT;
}

bool cell_fits(text cell, decimal_mark mark, const list_field *field) {
    enum { SURELY_FINITE = 308 };
    numeral number;
    if (!numeral_parse(cell, mark, &number) || (number.has_leading_zero && !field->is_type_given))
        return false;
    if (field->type == CELLS_INTEGER || (number.looks_whole && !field->is_type_given))
        return numeral_to_integer(&number, &(int64_t){0});
    return number.magnitude <= SURELY_FINITE || numeral_to_double(&number, &(double){0});
}

bool field_types_give(column_catalog *columns, const char *typed, tilesift_error *error) {
    for (text rest = typed != NULL ? text_of(typed) : (text){0}, item; text_next_item(&rest, ',', &item);) {
        const char *sign = memrchr(item.data, '=', item.size);
        column *named = NULL;
        int type = 0;
        if (sign == NULL)
            return error_argument(error, "--type: '%.*s' is no good; write FIELD=integer, real or text",
                                  TEXT_SHOWN(item));
        if (!catalog_choose_field(columns, text_trim(text_between(item.data, sign)), "field", &named,
                                  error) ||
            !names_choose(cell_type_names, text_trim(text_between(sign + 1, text_end(item))), "type", &type,
                          error))
            return false;
        named->field.type = (cell_type)type;
        named->field.is_type_given = true;
    }
    return true;
}

typedef struct {
    entry_batch batch;
    record_splitter splitter;
    scorer_space scoring;
    column_values values;
    cells cells;
    column *fields;
    size_t count;
    bool has_cells[MAX_KEPT_FIELDS];
    uint64_t room; /* in bytes */
} survey;

static bool survey_batch(survey *self, const tilesift_scorer *scorer, tilesift_error *error) {
    const entry_batch *batch = &self->batch;
    for (size_t field = 0; field < self->count; field++) {
        list_field *found = &self->fields[field].field;
        for (size_t first = 0;
             first < batch->selected.count && !found->is_type_given && found->type != CELLS_TEXT;
             first += WINDOW_ROWS) {
            row_window window = row_window_at(scorer, batch, first);
            if (!column_compute(&self->fields[field], window, &self->values, &self->cells))
                return error_memory(error);
            for (size_t i = 0; i < window.count; i++) {
                text cell = cell_at(&self->cells, i);
                cell_type type = cell.size > 0 && !is_short_integer(cell)
                                     ? cell_type_of(cell, self->values.mark)
                                     : CELLS_INTEGER;
                found->type = MAX(found->type, type);
                self->has_cells[field] |= cell.size > 0;
            }
        }
    }
    return true;
}

/* The rows are cut off at an exact byte, since the size of blocks differs from run to run. */
static bool survey_block(survey *self, const tilesift_scorer *scorer, list_block *block,
                         const list_settings *settings, tilesift_error *error) {
    entry_batch *batch = &self->batch;
    text all = chunk_text(&block->text);
    splitter_begin(&self->splitter, block, settings);
    while (splitter_next(&self->splitter, batch)) {
        size_t wanted = batch->count;
        while (wanted > 0 &&
               (size_t)(batch->bytes.data - all.data) + (batch->words.start[wanted - 1] & ~SPAN_CLEANED) >=
                   self->room)
            wanted--;
        if (!scorer_judge_batch(scorer, &self->splitter, false, &self->scoring, error))
            return false;
        while (batch->selected.count > 0 && batch->selected.rows[batch->selected.count - 1] >= wanted)
            batch->selected.count--;
        if (!splitter_take_kept_fields(&self->splitter, block, settings, batch, error) ||
            !survey_batch(self, scorer, error))
            return false;
    }
    /* Even a tiny file costs a block that must be held. */
    enum { MIN_COST = 4 << 10 };
    self->room -= MIN(self->room, MAX(all.size, block->starts_list && block->ends_list ? MIN_COST : 0U));
    return splitter_check(&self->splitter, error);
}

bool field_types_infer(column_catalog *columns, size_t join, const tilesift_scorer *scorer,
                       list_reader *reader, tilesift_error *error) {
    enum { SURVEYED_SIZE = 1 << 20 };
    const kept_fields *kept = reader->plan.settings->kept;
    survey *self = aligned_calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    self->room = SURVEYED_SIZE;
    self->count = kept->count;
    for (self->fields = columns->fields; self->count > 0 && self->fields->field.join < join;)
        self->fields++;
    bool is_needed = false;
    for (size_t i = 0; i < self->count; i++) {
        if (!self->fields[i].field.is_type_given && !kept->items[i].is_text) {
            self->fields[i].field.type = CELLS_INTEGER;
            is_needed = true;
        }
    }
    bool done = true;
    while (is_needed && (done = survey_block(self, scorer, &reader->peeked, reader->plan.settings, error)))
        is_needed = self->room > 0 && !reader->peeked.last && (done = list_reader_peek(reader, error));
    for (size_t i = 0; i < self->count; i++)
        if (!self->fields[i].field.is_type_given && !self->has_cells[i])
            self->fields[i].field.type = CELLS_TEXT;
    entry_batch_free(&self->batch);
    splitter_free(&self->splitter);
    scorer_space_free(&self->scoring);
    column_values_free(&self->values);
    free(self);
    return done;
}
