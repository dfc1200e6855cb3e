/* A block is stored as its struct, its text, its rows and its member's name. Only this process reads it
 * again, so a name that points to a path is still good. */
#include "reader/walk/block_spool.h"

enum { MAX_IN_MEMORY = 16 << 20 };

bool block_spool_append(block_spool *self, const list_block *block, tilesift_error *error) {
    buffer_append(&self->latest, block, sizeof *block);
    buffer_append_text(&self->latest, chunk_text(&block->text));
    buffer_append_text(&self->latest, buffer_text(&block->storage.member_name));
    buffer_append_text(&self->latest, buffer_text(&block->storage.rows));
    buffer_append_text(&self->latest, buffer_text(&block->storage.cell_ends));
    if (!buffer_check(&self->latest, error))
        return false;
    if (self->latest.size < MAX_IN_MEMORY)
        return true;
    text full = buffer_text(&self->latest);
    self->latest.size = 0;
    return spill_file_append(&self->earlier, full, error);
}

static bool take(block_spool *self, void *into, size_t size, tilesift_error *error) {
    uint64_t offset = self->next;
    self->next += size;
    if (offset < self->earlier.size)
        return spill_file_read(&self->earlier, offset, into, size, error);
    memcpy(into, buffer_text(&self->latest).data + (offset - self->earlier.size), size);
    return true;
}

static bool take_into(block_spool *self, buffer *into, size_t size, tilesift_error *error) {
    if (!buffer_reserve(into, size))
        return error_memory(error);
    into->size += size;
    return take(self, buffer_end(into) - size, size, error);
}

bool block_spool_read(block_spool *self, list_block *block, tilesift_error *error) {
    list_block stored;
    if (!take(self, &stored, sizeof stored, error))
        return false;
    size_t text_size = stored.text.bytes.size - stored.text.begin;
    block_storage sizes = stored.storage;
    stored.text = block->text;
    stored.storage = block->storage;
    *block = stored;
    block->storage.member_name.size = block->storage.rows.size = block->storage.cell_ends.size = 0;
    if (!chunk_reset(&block->text, text_size))
        return error_memory(error);
    if (!take_into(self, &block->text.bytes, text_size, error) ||
        !take_into(self, &block->storage.member_name, sizes.member_name.size, error) ||
        !take_into(self, &block->storage.rows, sizes.rows.size, error) ||
        !take_into(self, &block->storage.cell_ends, sizes.cell_ends.size, error))
        return false;
    if (sizes.member_name.size > 0)
        block->name = buffer_string(&block->storage.member_name);
    return list_block_check(block, error);
}

void block_spool_free(block_spool *self) {
    spill_file_close(&self->earlier);
    buffer_free(&self->latest);
}
