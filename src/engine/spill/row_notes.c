/* A note starts with its row and a flag in four bytes. With the flag, its size and its bytes follow. */
#include "engine/spill/row_notes.h"

enum { MAX_RECORD_SIZE = 16 << 10, HAS_BYTES = 1 << ROW_BITS };

static bool close_record(note_writer *self, tilesift_error *error) {
    char key[sizeof self->open_block];
    big_endian_store(key, self->open_block);
    text notes = buffer_text(&self->open);
    self->open.size = 0;
    if (notes.size == 0 || self->open.failed)
        return buffer_check(&self->open, error);
    if (self->lock != NULL)
        pthread_mutex_lock(self->lock);
    bool added = record_spool_add(&self->notes->records, (text){key, sizeof key}, notes, error);
    if (self->lock != NULL)
        pthread_mutex_unlock(self->lock);
    return added;
}

bool note_writer_end(note_writer *self, bool is_fine, tilesift_error *error) {
    is_fine = is_fine && close_record(self, error);
    buffer_free(&self->open);
    return is_fine;
}

bool note_writer_add(note_writer *self, uint64_t row_id, text note, tilesift_error *error) {
    if ((row_id >> ROW_BITS != self->open_block || self->open.size >= MAX_RECORD_SIZE) &&
        !close_record(self, error))
        return false;
    self->open_block = row_id >> ROW_BITS;
    const uint32_t head[] = {(uint32_t)(row_id % HAS_BYTES) | (note.size > 0 ? HAS_BYTES : 0),
                             (uint32_t)note.size};
    buffer_append_padded(&self->open, (text){(const char *)head, note.size > 0 ? sizeof head : sizeof *head},
                         sizeof head);
    buffer_append_text(&self->open, note);
    return true;
}

static bool keep_record(void *context, text block, text notes, tilesift_error *error) {
    return record_spool_add(context, block, notes, error);
}

bool row_notes_sort(row_notes *self, const sort_plan *plan, tilesift_error *error) {
    return record_spool_sort(&self->records, plan, (record_visitor){keep_record, &self->records}, error);
}

void row_notes_rewind(row_notes *self) {
    record_spool_rewind(&self->records);
    self->unread.size = 0;
}

bool row_notes_take_block(row_notes *self, uint64_t block, block_notes *out, tilesift_error *error) {
    out->notes.size = 0;
    while (true) {
        if (self->unread.size == 0) {
            if (!record_spool_next(&self->records, &self->chunk, error))
                return false;
            self->unread = buffer_text(&self->chunk);
        }
        for (text rest = self->unread, key, notes;
             record_chunk_take(&rest, &key, &notes) && big_endian_word(key.data) <= block;
             self->unread = rest)
            buffer_append_text(&out->notes, notes);
        if (self->unread.size > 0 || self->chunk.size == 0)
            return buffer_check(&out->notes, error);
    }
}

void row_notes_free(row_notes *self) {
    record_spool_free(&self->records);
    buffer_free(&self->chunk);
}

bool block_notes_index(block_notes *self, tilesift_error *error) {
    buffer *places = &self->places;
    places->size = 0;
    if (self->notes.size > UINT32_MAX)
        return error_memory(error);
    for (size_t at = 0; at < self->notes.size;) {
        uint32_t head[2];
        memcpy(head, self->notes.data + at, sizeof head);
        size_t row = head[0] % HAS_BYTES;
        if (row >= BUFFER_COUNT(uint32_t, places)) {
            size_t more = ((row | (BATCH_ENTRIES - 1)) + 1) * sizeof(uint32_t) - places->size;
            if (!buffer_reserve(places, more))
                return error_memory(error);
            memset(buffer_end(places), 0, more);
            places->size += more;
        }
        at += head[0] & HAS_BYTES ? sizeof head : sizeof *head;
        BUFFER_ITEMS(uint32_t, places)[row] = (uint32_t)at;
        at += head[0] & HAS_BYTES ? head[1] : 0;
    }
    return true;
}

void block_notes_free(block_notes *self) {
    buffer_free(&self->notes);
    buffer_free(&self->places);
}
