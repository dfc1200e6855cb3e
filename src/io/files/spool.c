#include "io/files/spool.h"

enum { USUAL_MEMORY = 4 << 20 };

bool spool_settle(spool *self, tilesift_error *error) {
    if (self->latest.size < (self->memory > 0 ? self->memory : USUAL_MEMORY) || self->latest.failed)
        return buffer_check(&self->latest, error);
    text full = buffer_text(&self->latest);
    self->latest.size = 0;
    return spill_file_append(&self->earlier, full, error);
}

bool spool_read(spool *self, void *into, size_t size, tilesift_error *error) {
    uint64_t offset = self->next;
    self->next += size;
    if (offset < self->earlier.size)
        return spill_file_read(&self->earlier, offset, into, size, error);
    memcpy(into, buffer_text(&self->latest).data + (offset - self->earlier.size), size);
    return true;
}

bool spool_read_onto(spool *self, buffer *into, size_t size, tilesift_error *error) {
    if (!buffer_reserve(into, size))
        return error_memory(error);
    into->size += size;
    return spool_read(self, buffer_end(into) - size, size, error);
}

bool spool_add_chunk(spool *self, text chunk, tilesift_error *error) {
    if (chunk.size == 0)
        return true;
    buffer_append(&self->latest, &chunk.size, sizeof chunk.size);
    buffer_append_text(&self->latest, chunk);
    return spool_settle(self, error);
}

bool spool_next_chunk(void *context, buffer *chunk, tilesift_error *error) {
    spool *self = context;
    size_t size = chunk->size = 0;
    return !spool_has_more(self) ||
           (spool_read(self, &size, sizeof size, error) && spool_read_onto(self, chunk, size, error));
}

void spool_free(spool *self) {
    spill_file_close(&self->earlier);
    buffer_free(&self->latest);
    self->next = 0;
}
