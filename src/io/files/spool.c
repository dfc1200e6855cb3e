#include "io/files/spool.h"

enum { MAX_IN_MEMORY = 4 << 20 };

bool spool_settle(spool *self, tilesift_error *error) {
    if (self->latest.size < MAX_IN_MEMORY || self->latest.failed)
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

void spool_free(spool *self) {
    spill_file_close(&self->earlier);
    buffer_free(&self->latest);
    self->next = 0;
}
