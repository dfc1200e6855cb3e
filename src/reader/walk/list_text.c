#include "reader/walk/list_text.h"

#include "core/base/number.h"
#include "reader/model/block.h"
#include "reader/model/cells.h"

void list_text_close(list_text *self) {
    affix_files_free(&self->affixes);
    list_source_close(&self->source);
    transcoder_close(&self->transcoder);
    buffer_free(&self->spare.bytes);
    buffer_free(&self->last_lines);
    buffer_free(&self->ahead);
}

void list_text_begin(list_text *self) {
    transcoder_close(&self->transcoder);
    buffer_free(&self->ahead);
    self->skip_last = self->last_lines.size = self->ahead_used = 0;
    self->source_has_ended = self->ends_file = false;
    self->fault.status = TILESIFT_OK;
}

static bool hold_back_last_lines(list_text *self, chunk *piece, tilesift_error *error) {
    buffer *held = &self->last_lines;
    buffer_append_text(held, chunk_text(piece));
    text all = buffer_text(held);
    size_t size = size_without_last_lines(
        text_first(all, self->source_has_ended ? all.size : records_whole_size(all, 0)), self->skip_last);
    piece->bytes.size = piece->begin;
    buffer_append(&piece->bytes, all.data, size);
    buffer_consume(held, size);
    if (held->size > (self->skip_last + 2) * (size_t)LIST_LINE_LIMIT + CHUNK_USUAL_SIZE)
        error_fill(&self->fault, TILESIFT_BAD_INPUT,
                   "the lines that --skip-last holds back are longer than 64 KiB each; leave it out");
    return buffer_check(held, error);
}

static bool convert(list_text *self, chunk *piece, chunk *spare, tilesift_error *error) {
    if (self->transcoder.active) {
        if (!chunk_reset(spare, 0))
            return error_memory(error);
        transcoder_convert(&self->transcoder, chunk_text(piece), self->source_has_ended, &spare->bytes);
        chunk_swap(spare, piece);
    }
    return (self->skip_last == 0 || hold_back_last_lines(self, piece, error)) &&
           buffer_check(&piece->bytes, error);
}

bool list_text_decode(list_text *self, size_t skip_last, chunk *so_far, tilesift_error *error) {
    self->skip_last = skip_last;
    return convert(self, so_far, &self->spare, error);
}

bool list_text_read(list_text *self, chunk *into, tilesift_error *error) {
    if (self->ahead_used < self->ahead.size || !list_text_has_more(self)) {
        text piece =
            text_first(text_from(buffer_text(&self->ahead), self->ahead_used), self->source.plan.chunk_size);
        self->ahead_used += piece.size;
        if (chunk_reset(into, piece.size))
            buffer_append_text(&into->bytes, piece);
        return buffer_check(&into->bytes, error);
    }
    list_chunk_info step;
    bool is_read = list_source_next(&self->source, into, &step, error);
    self->source_has_ended = is_read && step.ends_list;
    self->ends_file = is_read && step.stored.ends_file;
    self->streaming = step.stored.streaming;
    self->stored_bytes += step.stored.stored_bytes;
    if (!is_read && error->status != TILESIFT_BAD_INPUT)
        return false;
    if (!is_read)
        self->fault = *error;
    return buffer_check(&into->bytes, error) && convert(self, into, &self->spare, error);
}

bool list_text_gather(list_text *self, chunk *into, size_t size, tilesift_error *error) {
    chunk piece = {0};
    bool is_read = true;
    while (is_read && chunk_text(into).size <= size && list_text_has_more(self)) {
        is_read = monitor_check(self->source.plan.monitor, error) && list_text_read(self, &piece, error);
        if (is_read)
            buffer_append_text(&into->bytes, chunk_text(&piece));
        is_read = is_read && buffer_check(&into->bytes, error);
    }
    buffer_free(&piece.bytes);
    return is_read;
}

bool list_text_put_back(list_text *self, chunk *read, size_t size, tilesift_error *error) {
    if (chunk_text(read).size <= size)
        return true;
    /* The buffer itself is handed over, as it may be large. */
    buffer_swap(&self->ahead, &read->bytes);
    self->ahead_used = read->begin + size;
    text kept = text_first(text_from(buffer_text(&self->ahead), read->begin), size);
    if (chunk_reset(read, size))
        buffer_append_text(&read->bytes, kept);
    return buffer_check(&read->bytes, error);
}
