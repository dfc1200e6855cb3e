#include "lists/reader.h"

#include "base/utf8.h"
#include "io/binary.h"
#include "io/input_file.h"
#include "tables/record.h"

bool list_reader_open(list_reader *self, const feed_plan *plan, const list_settings *settings,
                      tilesift_error *error) {
    *self = (list_reader){.plan = *plan, .settings = settings};
    return feed_open(plan, &self->feed, error);
}

void list_reader_close(list_reader *self) {
    feed_close(self->feed);
    transcoder_close(&self->converter);
    buffer_free(&self->spare.bytes);
    buffer_free(&self->carried);
}

static const char *file_name(const list_reader *self) {
    return input_name(self->plan.paths[self->file]);
}

static bool take_chunk(list_reader *self, list_block *block, chunk *into, tilesift_error *error) {
    feed_step step;
    bool taken = feed_next(self->feed, into, &step, error);
    block->ends_file = taken && step.ends_file;
    block->streaming = step.streaming;
    block->stored_bytes += step.stored_bytes;
    if (taken || error->status != TILESIFT_BAD_INPUT)
        return taken;
    if (!buffer_check(&into->bytes, error))
        return false;
    block->fault = *error;
    return true;
}

static bool has_more(const list_block *block) {
    return !block->ends_file && block->fault.status == TILESIFT_OK;
}

static bool transcode(list_reader *self, list_block *block, tilesift_error *error) {
    if (!self->converter.active)
        return true;
    if (!chunk_reset(&self->spare, 0))
        return error_memory(error);
    transcoder_convert(&self->converter, chunk_text(&block->text), block->ends_file, &self->spare.bytes);
    chunk_swap(&self->spare, &block->text);
    return buffer_check(&block->text.bytes, error);
}

static bool start_file(list_reader *self, list_block *block, tilesift_error *error) {
    while (chunk_text(&block->text).size < LIST_HEAD_SIZE && has_more(block)) {
        if (!take_chunk(self, block, &self->spare, error))
            return false;
        buffer_append_text(&block->text.bytes, chunk_text(&self->spare));
        if (!buffer_check(&block->text.bytes, error))
            return false;
    }
    text head = text_first(chunk_text(&block->text), LIST_HEAD_SIZE);
    if (!binary_refuse_known(head, file_name(self), error) ||
        !transcoder_open(&self->converter, NULL, head, error) || !transcode(self, block, error) ||
        !binary_refuse_unknown(text_first(chunk_text(&block->text), LIST_HEAD_SIZE), file_name(self), error))
        return false;
    if (text_starts_with(chunk_text(&block->text), UTF8_BOM))
        block->text.begin += strlen(UTF8_BOM);
    return true;
}

/* Puts the carried line in front, and carries what follows the last whole line. */
static bool cut_at_line_end(list_reader *self, list_block *block, tilesift_error *error) {
    buffer *bytes = &block->text.bytes;
    block->text.begin -= self->carried.size;
    memcpy(bytes->data + block->text.begin, buffer_text(&self->carried).data, self->carried.size);
    self->carried.size = 0;
    if (block->ends_file) {
        bytes->size -= text_ends_with(chunk_text(&block->text), "\x1A");
        if (chunk_text(&block->text).size > 0 && !text_ends_with(chunk_text(&block->text), "\n"))
            buffer_append_byte(bytes, '\n');
    }
    text all = chunk_text(&block->text);
    text tail = text_from(all, records_whole_size(all, 0));
    /* The limit leaves out a CR or Ctrl-Z; the splitter applies it exactly. */
    if (tail.size <= LIST_LINE_LIMIT + 1)
        buffer_append_text(&self->carried, tail);
    else
        list_block_fail_long_line(block);
    bytes->size -= tail.size;
    bytes->data[block->text.begin - 1] = '\n';
    memset(buffer_end(bytes), 0, BUFFER_PADDING);
    return buffer_check(bytes, error) && buffer_check(&self->carried, error);
}

bool list_reader_next(list_reader *self, list_block *block, tilesift_error *error) {
    block->file = self->file;
    block->stored_bytes = 0;
    block->tally = (block_tally){0};
    block->fault.status = TILESIFT_OK;
    if (!take_chunk(self, block, &block->text, error) ||
        !(self->started ? transcode(self, block, error) : start_file(self, block, error)) ||
        !cut_at_line_end(self, block, error))
        return false;
    self->started = !block->ends_file;
    self->file += block->ends_file;
    block->last = self->file == self->plan.count || block->fault.status != TILESIFT_OK;
    return true;
}
