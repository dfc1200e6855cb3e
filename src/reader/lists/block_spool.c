/* A block is stored as its struct, its text and its member's name. Only this process reads it again, so a
 * name that points to a path is still good. */
#include "reader/lists/block_spool.h"

enum { MAX_IN_MEMORY = 16 << 20 };

bool block_spool_append(block_spool *self, const list_block *block, tilesift_error *error) {
    buffer_append(&self->latest, block, sizeof *block);
    buffer_append_text(&self->latest, chunk_text(&block->text));
    if (block->name == block->member_name.data)
        buffer_append_text(&self->latest, buffer_text(&block->member_name));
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
    size_t name_size = stored.member_name.size;
    bool is_member = stored.name == stored.member_name.data;
    stored.text = block->text;
    stored.member_name = block->member_name;
    stored.member_name.size = 0;
    *block = stored;
    if (!chunk_reset(&block->text, text_size))
        return error_memory(error);
    if (!take_into(self, &block->text.bytes, text_size, error) ||
        (is_member && !take_into(self, &block->member_name, name_size, error)))
        return false;
    if (is_member)
        block->name = buffer_string(&block->member_name);
    return buffer_check(&block->member_name, error);
}

void block_spool_free(block_spool *self) {
    spill_file_close(&self->earlier);
    buffer_free(&self->latest);
}
