/* A block is stored as its struct, its text, its rows and its member's name. Only this process reads it
 * again, so a name that points to a path is still good. */
#include "reader/walk/block_spool.h"

bool block_spool_append(spool *self, const list_block *block, tilesift_error *error) {
    buffer_append(&self->latest, block, sizeof *block);
    buffer_append_text(&self->latest, chunk_text(&block->text));
    buffer_append_text(&self->latest, buffer_text(&block->storage.member_name));
    buffer_append_text(&self->latest, buffer_text(&block->storage.rows));
    buffer_append_text(&self->latest, buffer_text(&block->storage.cell_ends));
    return spool_settle(self, error);
}

bool block_spool_read(spool *self, list_block *block, tilesift_error *error) {
    list_block stored;
    if (!spool_read(self, &stored, sizeof stored, error))
        return false;
    size_t text_size = stored.text.bytes.size - stored.text.begin;
    block_storage sizes = stored.storage;
    stored.text = block->text;
    stored.storage = block->storage;
    *block = stored;
    block->storage.member_name.size = block->storage.rows.size = block->storage.cell_ends.size = 0;
    if (!chunk_reset(&block->text, text_size))
        return error_memory(error);
    if (!spool_read_onto(self, &block->text.bytes, text_size, error) ||
        !spool_read_onto(self, &block->storage.member_name, sizes.member_name.size, error) ||
        !spool_read_onto(self, &block->storage.rows, sizes.rows.size, error) ||
        !spool_read_onto(self, &block->storage.cell_ends, sizes.cell_ends.size, error))
        return false;
    if (sizes.member_name.size > 0)
        block->name = buffer_string(&block->storage.member_name);
    list_block_frame(block);
    return list_block_check(block, error);
}
