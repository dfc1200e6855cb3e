#include "engine/sort/row_notes.h"

static bool keep_note(void *context, text id, text note, tilesift_error *error) {
    return record_spool_add(context, id, note, error);
}

bool row_notes_sort(row_notes *self, const sort_plan *plan, tilesift_error *error) {
    sort_plan whole = *plan;
    whole.limit = SIZE_MAX;
    sorter *by_row = sorter_new(&whole);
    bool done = by_row != NULL
                    ? sorter_add_chunks(by_row, (chunk_source){record_spool_next, &self->notes}, error)
                    : error_memory(error);
    record_spool_free(&self->notes);
    done = done && sorter_visit(by_row, (record_visitor){keep_note, &self->notes}, error);
    sorter_free(by_row);
    return done;
}

bool row_notes_take_block(row_notes *self, uint64_t block, buffer *out, tilesift_error *error) {
    out->size = 0;
    while (true) {
        if (self->unread.size == 0) {
            if (!record_spool_next(&self->notes, &self->chunk, error))
                return false;
            self->unread = buffer_text(&self->chunk);
        }
        const char *start = self->unread.data;
        for (text rest = self->unread, id, note;
             record_chunk_take(&rest, &id, &note) && big_endian_word(id.data) >> ROW_BITS <= block;)
            self->unread = rest;
        buffer_append_text(out, text_between(start, self->unread.data));
        if (self->unread.size > 0 || self->chunk.size == 0)
            return buffer_check(out, error);
    }
}

void row_notes_free(row_notes *self) {
    record_spool_free(&self->notes);
    buffer_free(&self->chunk);
}
