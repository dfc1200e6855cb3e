#include "reader/lists/reader.h"

#include "io/files/input_file.h"
#include "io/tables/record.h"
#include "reader/lists/scan.h"

bool list_reader_open(list_reader *self, const reader_plan *plan, tilesift_error *error) {
    *self = (list_reader){.plan = *plan};
    if (plan->byte_range.jumps) {
        /* The record that this lands in, even at its line end, started too early and will be left out. */
        self->offset = self->plan.input.start = plan->byte_range.from - 1;
        self->layout = plan->byte_range.layout;
        self->started = true;
    }
    return text_stream_open(&self->stream, &self->plan.input, plan->settings, error);
}

void list_reader_close(list_reader *self) {
    text_stream_close(&self->stream);
    buffer_free(&self->carried);
    list_block_free(&self->peeked);
    block_spool_free(&self->spool);
}

/* Puts the carried record in front, and carries what follows the last whole one. */
static void cut_at_record_end(list_reader *self, list_block *block) {
    buffer *bytes = &block->text.bytes;
    block->text.begin -= self->carried.size;
    memcpy(bytes->data + block->text.begin, buffer_text(&self->carried).data, self->carried.size);
    self->carried.size = 0;
    if (block->ends_list) {
        bytes->size -= text_ends_with(chunk_text(&block->text), "\x1A");
        if (chunk_text(&block->text).size > 0 && !text_ends_with(chunk_text(&block->text), "\n"))
            buffer_append_byte(bytes, '\n');
    }
    text all = chunk_text(&block->text);
    char separator = layout_record_separator(&block->layout);
    text tail = text_from(all, block->ends_list ? records_whole_size_at_end(all, separator)
                                                : records_whole_size(all, separator));
    /* One more byte may be a CR or a Ctrl-Z. The splitter applies the limit exactly. */
    if (tail.size > LIST_LINE_LIMIT + 1)
        list_block_fail_as_too_long(block, self->plan.settings);
    else if (block->ends_list && tail.size > 0)
        error_fill(&block->fault, TILESIFT_BAD_INPUT,
                   "a quote is not closed; close it, or use %sformat spaces or lines",
                   list_option_prefix(self->plan.settings));
    else
        buffer_append_text(&self->carried, tail);
    bytes->size -= tail.size;
}

/* The size of the block's records that start before `offset`. */
static size_t size_before(const list_block *block, uint64_t offset) {
    text all = chunk_text(&block->text);
    if (offset <= block->offset || offset - block->offset >= all.size)
        return offset <= block->offset ? 0 : all.size;
    size_t place = (size_t)(offset - block->offset);
    text rest =
        text_from(all, records_whole_size(text_first(all, place), layout_record_separator(&block->layout)));
    for (text record; rest.data < all.data + place;)
        record_next(&rest, layout_record_separator(&block->layout), &record);
    return (size_t)(rest.data - all.data);
}

static void keep_byte_range(list_reader *self, list_block *block, bool is_later_member) {
    const shard_byte_range *byte_range = &self->plan.byte_range;
    if (byte_range->ends_inside && block->file + 1 == self->plan.input.count &&
        self->offset >= byte_range->to) {
        block->text.bytes.size = block->text.begin + size_before(block, byte_range->to);
        block->fault.status = TILESIFT_OK;
        block->ends_list = block->ends_file = false;
        block->last = true;
    }
    if (byte_range->starts_inside && block->file == 0) {
        size_t size = size_before(block, byte_range->from);
        block->passed_lines += text_count_line_ends(text_first(chunk_text(&block->text), size));
        block->text.begin += size;
        block->offset += size;
    }
    /* A member's heading belongs to the range that the member starts in. */
    if (byte_range->starts_inside && block->file == 0 &&
        (!is_later_member || block->list_offset < byte_range->from)) {
        block->heading_lines = 0;
        block->note[0] = '\0';
        block->cuts_phrases = NO_PHRASES_CUT;
    }
}

static bool fill_block(list_reader *self, list_block *block, tilesift_error *error) {
    bool is_later_member = !self->started && self->is_inside_file;
    if (!self->started)
        block->offset = block->list_offset = is_later_member ? self->offset : 0;
    if (self->started ? !text_stream_next(&self->stream, block, error)
                      : !text_stream_start(&self->stream, block, error))
        return false;
    cut_at_record_end(self, block);
    if (!self->started)
        self->lines = 0;
    self->layout = block->layout;
    self->offset = block->offset + chunk_text(&block->text).size;
    self->started = !block->ends_list;
    self->is_inside_file = !block->ends_file;
    self->file += block->ends_file;
    block->passed_lines = block->heading_lines;
    keep_byte_range(self, block, is_later_member);
    block->lines_before = self->lines + block->passed_lines;
    if (self->plan.counts_lines)
        self->lines = block->lines_before +
                      ISA_CHOOSE(scanner, self->plan.settings->isa)->count_lines(chunk_text(&block->text));
    return buffer_check(&self->carried, error);
}

/* Puts a line end before the text, and zeros after it. */
static void frame_block(list_block *block) {
    block->text.bytes.data[block->text.begin - 1] = '\n';
    list_block_cut(block, buffer_end(&block->text.bytes));
}

static bool read_block(list_reader *self, list_block *block, tilesift_error *error) {
    *block = (list_block){.text = block->text,
                          .member_name = block->member_name,
                          .file = self->file,
                          .name = "",
                          .layout = self->layout,
                          .offset = self->offset};
    if (self->plan.input.count == 0)
        chunk_reset(&block->text, 0);
    else if (!fill_block(self, block, error))
        return false;
    if (!buffer_check(&block->text.bytes, error))
        return false;
    block->last |= self->file == self->plan.input.count || block->fault.status != TILESIFT_OK;
    frame_block(block);
    return true;
}

bool list_reader_peek(list_reader *self, tilesift_error *error) {
    self->has_peeked = read_block(self, &self->peeked, error);
    return self->has_peeked;
}

bool list_reader_next(list_reader *self, list_block *block, tilesift_error *error) {
    if (self->spooling == SPOOL_REPLAYING) {
        if (!block_spool_read(&self->spool, block, error))
            return false;
        frame_block(block);
    } else if (self->has_peeked) {
        list_block_free(block);
        *block = self->peeked;
        self->peeked = (list_block){0};
        self->has_peeked = false;
    } else if (!read_block(self, block, error)) {
        return false;
    }
    return self->spooling != SPOOL_FILLING || block_spool_append(&self->spool, block, error);
}

void list_reader_expect_rewind(list_reader *self) {
    for (size_t i = 0; self->spooling == SPOOL_UNUSED && i < self->plan.input.count; i++)
        if (!input_can_be_read_again(self->plan.input.paths[i]))
            self->spooling = SPOOL_FILLING;
}

bool list_reader_rewind(list_reader *self, tilesift_error *error) {
    if (self->spooling != SPOOL_UNUSED) {
        self->spooling = SPOOL_REPLAYING;
        self->spool.next = 0;
        return true;
    }
    reader_plan plan = self->plan;
    list_reader_close(self);
    return list_reader_open(self, &plan, error);
}

bool list_reader_fill_job(list_reader *self, list_block *block, pipeline_job *job, tilesift_error *error) {
    job->postponed = prefetching_reader_would_block(self->stream.source.files);
    if (!job->postponed) {
        if (!list_reader_next(self, block, error))
            return false;
        job->last = block->last;
        job->keep_thread = block->streaming;
    }
    job->wants_help = !job->last && prefetching_reader_wants_help(self->stream.source.files);
    return true;
}
