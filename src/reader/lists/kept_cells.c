#include "reader/lists/kept_cells.h"

#include "core/base/number.h"
#include "io/tables/record.h"
#include "reader/converters/converted_line.h"
#include "reader/lists/fields.h"
#include "reader/lists/splitter.h"
#include "reader/sniff/spaced_fields.h"

static void check_rest(record_splitter *self, size_t row, text rest) {
    char separators[] = {' ', '\t', '"', self->block->layout.separator, '\0'};
    text token;
    if (text_next_token(&rest, separators, &token))
        splitter_warn(self, row, WARNING_UNKEPT_FIELD);
}

/* One field of all rows at a time. It marks the slots that it has found to be plain. */
static void split_unquoted_table(record_splitter *self, bool *is_plain) {
    const list_layout *layout = &self->block->layout;
    const field_places *kept = &layout->kept;
    const scanner *scan = ISA_CHOOSE(scanner, self->settings->isa);
    entry_batch *batch = self->batch;
    uint32_t cursors[BATCH_ENTRIES];
    bool after_entry = kept->count == 0 || kept->numbers[0] > layout->field;
    size_t field = after_entry ? layout->field + 1 : 0;
    size_t count = batch->count;
    if (after_entry)
        for (size_t row = 0; row < count; row++)
            cursors[row] = batch->raw_words.end[row] + (batch->raw_words.end[row] != batch->records.end[row]);
    else
        memcpy(cursors, batch->records.start, count * sizeof *cursors);
    for (size_t slot = 0; slot < kept->count; slot++) {
        if (kept->numbers[slot] == FIELD_ABSENT)
            memset(&batch->fields[slot], 0, sizeof(text_spans));
        else if (kept->numbers[slot] < field) /* It is kept twice. */
            batch->fields[slot] = batch->fields[slot - 1];
        for (; kept->numbers[slot] != FIELD_ABSENT && field <= kept->numbers[slot]; field++)
            is_plain[slot] = scan->take_field(self, cursors, &batch->fields[slot]);
    }
    if (kept->first_unkept == SIZE_MAX)
        return;
    text_spans passed;
    for (; field < kept->first_unkept; field++)
        scan->take_field(self, cursors, &passed);
    bool has_more = memcmp(cursors, batch->records.end, count * sizeof *cursors) != 0;
    for (size_t i = 0; has_more && i < batch->selected.count; i++) {
        size_t row = batch->selected.rows[i];
        if (cursors[row] < batch->records.end[row])
            check_rest(self, row, text_from(text_first(batch->bytes, batch->records.end[row]), cursors[row]));
    }
}

/* In the layouts with no separator, all that follows the word is one field. */
static text next_field(const list_layout *layout, spaced_cursor *cursor) {
    if (layout->kind == LAYOUT_SPACES)
        return spaced_next_field(layout, cursor);
    field taken = {cursor->rest, false};
    if (layout->kind == LAYOUT_TABLE) {
        field_next(&cursor->rest, layout->separator, &taken);
    } else if (cursor->field == 0) {
        cursor->rest = text_between(text_end(cursor->entry), text_end(cursor->rest));
        if (layout->kind != LAYOUT_HUNSPELL)
            cursor->rest.size = 0;
        cursor->rest = text_from(cursor->rest, text_starts_with(cursor->rest, "/"));
        taken.content = cursor->entry;
    } else {
        cursor->rest.size = 0;
    }
    cursor->field++;
    return taken.content;
}

static void split_record(record_splitter *self, size_t row) {
    const list_layout *layout = &self->block->layout;
    const field_places *kept = &layout->kept;
    entry_batch *batch = self->batch;
    spaced_cursor cursor = {entry_batch_text(batch, &batch->records, row),
                            entry_batch_text(batch, &batch->raw_words, row), 0};
    text taken = {0};
    for (size_t slot = 0; slot < kept->count; slot++) {
        bool absent = kept->numbers[slot] == FIELD_ABSENT;
        while (!absent && cursor.field <= kept->numbers[slot] && cursor.rest.size > 0)
            taken = next_field(layout, &cursor);
        bool found = !absent && cursor.field == kept->numbers[slot] + 1U;
        entry_batch_set_text(batch, &batch->fields[slot], row, found ? taken : text_first(batch->bytes, 0));
    }
    while (kept->first_unkept != SIZE_MAX && cursor.field < kept->first_unkept && cursor.rest.size > 0)
        next_field(layout, &cursor);
    if (kept->first_unkept != SIZE_MAX && cursor.rest.size > 0)
        check_rest(self, row, cursor.rest);
}

/* A converter has written the kept fields alone, in the order of their slots. */
static void split_converted_line(record_splitter *self, size_t row) {
    entry_batch *batch = self->batch;
    text rest = entry_batch_text(batch, &batch->records, row);
    for (size_t slot = self->block->layout.kept.count; slot-- > 0;) {
        const char *mark = memrchr(rest.data, CONVERTED_FIELD_MARK, rest.size);
        entry_batch_set_text(batch, &batch->fields[slot], row, text_between(mark + 1, text_end(rest)));
        rest = text_between(rest.data, mark);
    }
}

static bool clean_cell(record_splitter *self, size_t number, text_spans *field, size_t row) {
    const list_layout *layout = &self->block->layout;
    text cell = entry_batch_text(self->batch, field, row);
    self->unescaped.size = 0;
    if (layout->kind == LAYOUT_CONVERTED) {
        converted_field_restore(&self->unescaped, cell);
        cell = buffer_text(&self->unescaped);
    } else if ((layout->kind == LAYOUT_TABLE || number == layout->field) &&
               fields_unescape(self, cell, &self->unescaped)) {
        cell = buffer_text(&self->unescaped);
    }
    return entry_batch_set_cleaned(self->batch, field, row, splitter_trim_and_decode(self, row, cell));
}

bool splitter_take_kept_fields(record_splitter *self, list_block *block, const list_settings *settings,
                               entry_batch *batch, tilesift_error *error) {
    const field_places *kept = &block->layout.kept;
    self->block = block;
    self->settings = settings;
    self->batch = batch;
    if (self->fields == NULL &&
        (self->fields = aligned_alloc(CACHE_LINE, MAX(kept->count, 1) * sizeof(text_spans))) == NULL)
        return error_memory(error);
    batch->fields = self->fields;
    bool is_plain[MAX_KEPT_FIELDS] = {0};
    batch->field_slots = kept->slot_of;
    if (self->block->layout.kind == LAYOUT_TABLE && !batch->has_quoted_rows)
        split_unquoted_table(self, is_plain);
    else
        for (size_t i = 0; i < batch->selected.count; i++)
            (block->layout.kind == LAYOUT_CONVERTED ? split_converted_line
                                                    : split_record)(self, batch->selected.rows[i]);
    for (size_t slot = 0; slot < kept->count; slot++) {
        uint16_t rows[BATCH_ENTRIES];
        size_t count =
            is_plain[slot]
                ? 0
                : ISA_CHOOSE(scanner, self->settings->isa)->find_unusual(batch, &batch->fields[slot], rows);
        for (size_t i = 0; i < count && clean_cell(self, kept->numbers[slot], &batch->fields[slot], rows[i]);
             i++)
            continue;
    }
    return splitter_check(self, error);
}
