#include "engine/sort/record_chunk.h"

bool record_spool_add(record_spool *self, text key, text rows, tilesift_error *error) {
    record_chunk_append(&self->open, key, rows);
    if (self->open.size < RECORD_CHUNK_SIZE || self->open.failed)
        return buffer_check(&self->open, error);
    text full = buffer_text(&self->open);
    self->open.size = 0;
    return spool_add_chunk(&self->chunks, full, error);
}

bool record_spool_next(void *context, buffer *chunk, tilesift_error *error) {
    record_spool *self = context;
    if (self->open.size > 0 && !spool_has_more(&self->chunks) && !self->has_given_open) {
        self->has_given_open = true;
        chunk->size = 0;
        buffer_append_text(chunk, buffer_text(&self->open));
        return buffer_check(chunk, error);
    }
    return spool_next_chunk(&self->chunks, chunk, error);
}

bool record_spool_sort(record_spool *self, const sort_plan *plan, record_visitor visitor,
                       tilesift_error *error) {
    sort_plan whole = *plan;
    whole.limit = SIZE_MAX;
    sorter *own = sorter_new(&whole);
    bool done = own != NULL ? sorter_add_chunks(own, (chunk_source){record_spool_next, self}, error)
                            : error_memory(error);
    record_spool_free(self);
    done = done && sorter_visit(own, visitor, error);
    sorter_free(own);
    return done;
}

void record_spool_free(record_spool *self) {
    spool_free(&self->chunks);
    buffer_free(&self->open);
    self->has_given_open = false;
}
