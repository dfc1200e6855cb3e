#include "engine/sort/record_chunk.h"

bool record_spool_add(record_spool *self, text key, text rows, tilesift_error *error) {
    record_chunk_append(&self->open, key, rows);
    if (self->open.size < RECORD_CHUNK_SIZE || self->open.failed)
        return buffer_check(&self->open, error);
    buffer_append(&self->chunks.latest, &self->open.size, sizeof self->open.size);
    buffer_append_text(&self->chunks.latest, buffer_text(&self->open));
    self->open.size = 0;
    return spool_settle(&self->chunks, error);
}

bool record_spool_next(void *context, buffer *chunk, tilesift_error *error) {
    record_spool *self = context;
    size_t size = chunk->size = 0;
    if (spool_has_more(&self->chunks))
        return spool_read(&self->chunks, &size, sizeof size, error) &&
               spool_read_onto(&self->chunks, chunk, size, error);
    buffer_swap(chunk, &self->open);
    return true;
}

void record_spool_free(record_spool *self) {
    spool_free(&self->chunks);
    buffer_free(&self->open);
}
