#include "engine/check/problems.h"

#include "core/base/names.h"
#include "core/base/number.h"

const char *const problem_names[] = {"bad_char", "too_short", "too_long", "duplicate", "unsorted", NULL};

bool problem_finder_init(problem_finder *self, const char *ignored, bool sorted, tilesift_error *error) {
    self->sought = (1U << (PROBLEM_UNSORTED + sorted)) - 1;
    text rest = ignored != NULL ? text_of(ignored) : (text){0};
    for (text name; text_next_item(&rest, ',', &name);) {
        int kind = 0;
        if (!names_choose(problem_names, name, "problem", &kind, error))
            return false;
        self->sought &= ~(1U << kind);
    }
    return true;
}

enum { AT_FILE, AT_LINE, AT_WORD, AT_PROBLEM, AT_DETAIL };

bool problem_finder_choose_form(problem_finder *self, const report_dialect *dialect, tilesift_error *error) {
    static const char *const headings[] = {"file", "line", "word", "problem", "detail"};
    self->form.dialect = *dialect;
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        row_form_add(&self->form, headings[i], i == AT_LINE ? FIELD_NUMBER : FIELD_TEXT);
    return row_form_complete_table(&self->form, "problems", error);
}

static void held_entry_free(held_entry *self) {
    buffer_free(&self->word);
    buffer_free(&self->tiles);
}

void problem_finder_free(problem_finder *self) {
    row_form_free(&self->form);
    arena_free(&self->names);
    held_entry_free(&self->last);
}

void block_context_free(block_context *self) {
    held_entry_free(&self->before);
}

void problem_space_free(problem_space *self) {
    spelling_free(&self->spelled);
    buffer_free(&self->detail);
}

static bool add_list(problem_finder *self, const char *name) {
    size_t count = self->list_count;
    if ((count & (count - 1)) == 0) {
        const char **grown = arena_take(&self->names, MAX(2 * count, 1) * sizeof *grown);
        if (grown == NULL)
            return false;
        for (size_t i = 0; i < count; i++)
            grown[i] = self->list_names[i];
        self->list_names = grown;
    }
    self->list_names[count] = arena_copy(&self->names, (text){name, strlen(name) + 1});
    return self->list_names[self->list_count++] != NULL;
}

bool problems_name_list(problem_finder *self, const list_block *block, block_context *context,
                        tilesift_error *error) {
    if (!self->is_inside_list && !add_list(self, block->name))
        return error_memory(error);
    self->is_inside_list = !block->ends_list;
    context->list_names = self->list_names;
    return true;
}

static uint64_t line_of(const entry_batch *batch, size_t row) {
    return batch->lines_before + entry_batch_line(batch, row);
}

bool problems_mark_places(checked_block block, tilesift_error *error) {
    if (!buffer_reserve(&block.keys->values, block.keys->count * sizeof(uint64_t)))
        return error_memory(error);
    uint64_t *places = BUFFER_ITEMS(uint64_t, &block.keys->values);
    for (size_t i = 0, key = 0; i < block.batch_count; i++) {
        const entry_batch *batch = block.batches[i];
        for (const uint16_t *row = batch->selected.rows; row < batch->selected.rows + batch->selected.count;
             row++)
            places[key_list_place(block.keys, key++)] = problem_place(block.context, batch, *row);
    }
    return true;
}

static bool hold(held_entry *self, text word, text tiles) {
    self->exists = true;
    self->word.size = self->tiles.size = 0;
    buffer_append_text(&self->word, word);
    buffer_append_text(&self->tiles, tiles);
    return buffer_reserve(&self->word, 0) && buffer_reserve(&self->tiles, 0);
}

static bool hold_last_entry(held_entry *self, checked_block block) {
    for (size_t i = block.batch_count; i-- > 0;) {
        const entry_batch *batch = block.batches[i];
        for (size_t place = batch->selected.count; place-- > 0;) {
            size_t row = batch->selected.rows[place];
            if (batch->verdicts[row].outcome != OUTCOME_BAD_CHAR)
                return hold(self, entry_batch_word(batch, row), tile_key_content(&batch->keys[row]));
        }
    }
    return true;
}

bool problems_follow_order(problem_finder *self, checked_block block, tilesift_error *error) {
    block.context->before.exists = false;
    return ((!self->last.exists ||
             hold(&block.context->before, buffer_text(&self->last.word), buffer_text(&self->last.tiles))) &&
            hold_last_entry(&self->last, block)) ||
           error_memory(error);
}

typedef struct {
    const problem_finder *finder;
    const tilesift_scorer *scorer;
    checked_block block;
    problem_space *space;
    buffer *out;
    uint64_t row_count;
    /* These cells are escaped once for all rows. */
    buffer file_cell;
    buffer problem_cells[PROBLEM_UNSORTED + 1];
    const entry_batch *batch;
    size_t row;
    /* The last entry that could be spelled. At first it has no tiles, and so precedes all. */
    tile_key last_key;
    text last_word;
} row_maker;

/* All but the detail. */
static void start_row(row_maker *self, problem kind) {
    const row_form *form = &self->finder->form;
    buffer *problem_cell = &self->problem_cells[kind];
    if (problem_cell->size == 0)
        row_form_append_text(form, AT_PROBLEM, text_of(problem_names[kind]), problem_cell);
    buffer_append_text(self->out, buffer_text(&self->file_cell));
    row_form_append_number(form, AT_LINE, line_of(self->batch, self->row), self->out);
    row_form_append_text(form, AT_WORD, entry_batch_word(self->batch, self->row), self->out);
    buffer_append_text(self->out, buffer_text(problem_cell));
    self->row_count++;
}

static void write_row(row_maker *self, problem kind, text detail) {
    start_row(self, kind);
    row_form_append_text(&self->finder->form, AT_DETAIL, detail, self->out);
}

static void write_row_with_number(row_maker *self, problem kind, uint64_t detail) {
    start_row(self, kind);
    row_form_append_number(&self->finder->form, AT_DETAIL, detail, self->out);
}

static void write_rejection(row_maker *self, problem kind) {
    if (kind != PROBLEM_BAD_CHAR) {
        write_row_with_number(self, kind, entry_batch_length(self->batch, self->row));
        return;
    }
    buffer *detail = &self->space->detail;
    detail->size = 0;
    buffer_append_code_point(detail, speller_find_bad_character(&self->scorer->speller,
                                                                entry_batch_word(self->batch, self->row),
                                                                &self->space->spelled));
    write_row(self, kind, buffer_text(detail));
}

static void write_duplicate(row_maker *self, uint64_t first_place) {
    size_t list = (size_t)(first_place >> LINE_BITS);
    uint64_t line = first_place % (UINT64_C(1) << LINE_BITS);
    if (list == self->block.context->list) {
        write_row_with_number(self, PROBLEM_DUPLICATE, line);
        return;
    }
    buffer *detail = &self->space->detail;
    detail->size = 0;
    buffer_append_string(detail, self->block.context->list_names[list]);
    buffer_append_byte(detail, ':');
    buffer_append_number(detail, line);
    write_row(self, PROBLEM_DUPLICATE, buffer_text(detail));
}

static void check_order(row_maker *self) {
    const tile_key *key = &self->batch->keys[self->row];
    if (tile_key_precedes(key, &self->last_key))
        write_row(self, PROBLEM_UNSORTED, self->last_word);
    self->last_key = *key;
    self->last_word = entry_batch_word(self->batch, self->row);
}

/* `key` counts the block's entries. */
static void check_entry(row_maker *self, size_t key) {
    _Static_assert((int)OUTCOME_BAD_CHAR == (int)PROBLEM_BAD_CHAR &&
                       (int)OUTCOME_TOO_LONG == (int)PROBLEM_TOO_LONG,
                   "the first problems are outcomes");
    unsigned outcome = self->batch->verdicts[self->row].outcome;
    const key_list *keys = self->block.keys;
    if (outcome <= OUTCOME_TOO_LONG && problem_is_sought(self->finder, (problem)outcome))
        write_rejection(self, (problem)outcome);
    if (keys != NULL && !BUFFER_ITEMS(bool, &keys->answers)[key_list_place(keys, key)])
        write_duplicate(self, BUFFER_ITEMS(uint64_t, &keys->values)[key_list_place(keys, key)]);
    if (problem_is_sought(self->finder, PROBLEM_UNSORTED) && outcome != OUTCOME_BAD_CHAR)
        check_order(self);
}

bool problems_write(const problem_finder *self, const tilesift_scorer *scorer, checked_block block,
                    problem_space *space, buffer *out, uint64_t *row_count, tilesift_error *error) {
    const held_entry *before = &block.context->before;
    row_maker maker = {.finder = self, .scorer = scorer, .block = block, .space = space, .out = out};
    if (before->exists) {
        maker.last_key = tile_key_of(buffer_text(&before->tiles));
        maker.last_word = buffer_text(&before->word);
    }
    row_form_append_text(&self->form, AT_FILE, text_of(block.context->list_names[block.context->list]),
                         &maker.file_cell);
    for (size_t i = 0, key = 0; i < block.batch_count; i++) {
        maker.batch = block.batches[i];
        for (size_t place = 0; place < maker.batch->selected.count; place++) {
            maker.row = maker.batch->selected.rows[place];
            check_entry(&maker, key++);
        }
    }
    *row_count += maker.row_count;
    out->failed |= maker.file_cell.failed || space->detail.failed;
    buffer_free(&maker.file_cell);
    for (size_t kind = 0; kind < COUNT_OF(maker.problem_cells); kind++) {
        out->failed |= maker.problem_cells[kind].failed;
        buffer_free(&maker.problem_cells[kind]);
    }
    return buffer_check(out, error) && spelling_check(&space->spelled, error);
}
