#include "reader/walk/reader.h"

#include "core/base/number.h"
#include "io/files/input_file.h"
#include "reader/frame/frame.h"
#include "reader/lines/scan.h"
#include "reader/table/table.h"
#include "reader/walk/list_start.h"

bool list_reader_open(list_reader *self, const reader_plan *plan, tilesift_error *error) {
    *self = (list_reader){.plan = *plan};
    if (plan->byte_range.jumps) {
        /* The record that this lands in, even at its line end, started too early and will be left out. */
        self->offset = self->plan.input.start = plan->byte_range.from - 1;
        self->layout = plan->byte_range.layout;
        self->input.skip_last = (size_t)MAX(self->layout.reading.skip_last, 0);
        self->started = true;
    }
    return list_source_open(&self->input.source, &self->plan.input, plan->settings->tables,
                            (archive_choice){plan->settings->member, plan->settings->sheet, true}, error) &&
           (plan->input.count == 0 || self->input.source.file_paths.size > 0 ||
            plan->settings->is_side_list || frame_refuse_file_options(plan->settings, error));
}

static void close_parser(list_reader *self) {
    if (self->parser != NULL)
        self->layout.format->parser->close(self->parser);
    self->parser = NULL;
}

void list_reader_close(list_reader *self) {
    close_parser(self);
    list_text_close(&self->input);
    buffer_free(&self->piece.bytes);
    buffer_free(&self->carried);
    list_block_free(&self->peeked);
    spool_free(&self->ahead);
    spool_free(&self->kept);
    buffer_free(&self->stamps);
}

bool list_reader_can_jump(const list_reader *self) {
    return self->layout.format->split != NULL && !self->input.transcoder.active &&
           !list_source_is_in_container(&self->input.source);
}

/* Without a note of its own to share, the walk checks at its last file. */
static bool note_container(list_reader *self, tilesift_error *error) {
    const list_settings *settings = self->plan.settings;
    containers_met *met = settings->containers != NULL ? settings->containers : &self->containers;
    met->archive |= self->input.source.archive != NULL;
    met->dictionary |= self->layout.reading.format == FORMAT_HUNSPELL;
    met->workbook |= self->input.source.book != NULL;
    return settings->containers != NULL || self->plan.is_part || self->file + 1 < self->plan.input.count ||
           list_settings_check_use(settings, *met, error);
}

static bool start_list(list_reader *self, list_block *block, tilesift_error *error) {
    const list_settings *settings = self->plan.settings;
    close_parser(self);
    block->starts_list = true;
    block->offset = block->list_offset = self->is_inside_file ? self->offset : 0;
    const reading *settled = self->lists < settings->settled_count ? &settings->settled[self->lists] : NULL;
    bool has_started = list_start(&self->input, settings, settled, block, &self->parser, error);
    self->lists++;
    self->layout = block->layout;
    self->cutting = (cut_state){0};
    self->lines = block->heading_lines;
    self->counted = block->layout.counts_entries ? 0 : block->heading_lines;
    if (!has_started)
        return false;
    const format_parser *parser = self->layout.format->parser;
    return note_container(self, error) && (parser == NULL || self->parser != NULL ||
                                           parser->open(&self->layout, settings, &self->parser, error));
}

static bool supply_text(void *context, text *piece, bool *is_last, tilesift_error *error) {
    list_reader *self = context;
    if (!list_text_has_more(&self->input) && !list_text_has_ended(&self->input)) {
        *error = self->input.fault;
        return false;
    }
    if (!monitor_check(self->plan.input.monitor, error) || !list_text_read(&self->input, &self->piece, error))
        return false;
    *piece = chunk_text(&self->piece);
    *is_last = list_text_has_ended(&self->input);
    piece->size -= *is_last && text_ends_with(*piece, "\x1A");
    return true;
}

static bool fill_from_parser(list_reader *self, list_block *block, tilesift_error *error) {
    text_supply input = {supply_text, self};
    bool has_no_text = self->layout.reading.format == FORMAT_SHEET || self->layout.table != NULL;
    block->is_indexed = true;
    block->lines_above = self->lines;
    if (!list_block_clear(block))
        return error_memory(error);
    bool is_filled = self->layout.format->parser->fill(self->parser, input, block, &block->ends_list, error);
    /* What follows the list is read too, for its checksum. */
    for (bool is_last = has_no_text || list_text_has_ended(&self->input);
         is_filled && block->ends_list && !is_last;)
        is_filled = supply_text(self, &(text){0}, &is_last, error);
    if (is_filled && block->ends_list && has_no_text) {
        list_source_pass_file(&self->input.source);
        self->input.ends_file = true;
    }
    block->ends_list &= is_filled;
    self->lines += block->tally.lines;
    if (!is_filled)
        block->fault = *error;
    return is_filled || error->status == TILESIFT_BAD_INPUT;
}

/* Puts the unfinished record in front. A long one is scanned from its start each time, so the text must
 * double for the cost to stay in proportion. */
static bool read_after_carried(list_reader *self, list_block *block, tilesift_error *error) {
    text carried = buffer_text(&self->carried);
    self->carried.size = 0;
    if (carried.size < CHUNK_HEADROOM) {
        if (!list_text_read(&self->input, &block->text, error))
            return false;
        block->text.begin -= carried.size;
        memcpy(block->text.bytes.data + block->text.begin, carried.data, carried.size);
        return true;
    }
    if (chunk_reset(&block->text, carried.size))
        buffer_append_text(&block->text.bytes, carried);
    return buffer_check(&block->text.bytes, error) &&
           list_text_gather(&self->input, &block->text, carried.size + carried.size / 2, error);
}

static bool fill_from_text(list_reader *self, list_block *block, tilesift_error *error) {
    buffer *bytes = &block->text.bytes;
    if (!block->starts_list && !read_after_carried(self, block, error))
        return false;
    block->ends_list = list_text_has_ended(&self->input);
    if (block->ends_list) {
        bytes->size -= text_ends_with(chunk_text(&block->text), "\x1A");
        if (chunk_text(&block->text).size > 0 && !text_ends_with(chunk_text(&block->text), "\n"))
            buffer_append_byte(bytes, '\n');
    }
    if (!buffer_check(bytes, error))
        return false;
    list_block_frame(block);
    block->start_state = self->cutting;
    size_t size =
        self->layout.format->cut(&self->cutting, block, self->plan.settings, self->plan.counts_lines);
    if (block->fault.status == TILESIFT_OK && !block->ends_list && !list_text_has_more(&self->input))
        block->fault = self->input.fault;
    if (block->fault.status == TILESIFT_OK)
        buffer_append_text(&self->carried, text_from(chunk_text(&block->text), size));
    bytes->size = block->text.begin + size;
    return buffer_check(&self->carried, error);
}

/* The size of the block's records that start before `offset`. Indexed rows are told apart by their places. */
static size_t size_before(const list_block *block, uint64_t offset) {
    text all = chunk_text(&block->text);
    if (offset <= block->offset || offset - block->offset >= all.size)
        return offset <= block->offset ? 0 : all.size;
    size_t place = (size_t)(offset - block->offset);
    if (block->layout.format->split == NULL)
        return place;
    text rest =
        text_from(all, records_whole_size(text_first(all, place), table_record_separator(&block->layout)));
    for (text record; rest.data < all.data + place;)
        record_next(&rest, table_record_separator(&block->layout), &record);
    return (size_t)(rest.data - all.data);
}

static void keep_byte_range(list_reader *self, list_block *block, bool is_later_member) {
    const shard_byte_range *byte_range = &self->plan.byte_range;
    bool has_lines = block->layout.format->split != NULL;
    if (byte_range->ends_inside && block->file + 1 == self->plan.input.count &&
        self->offset >= byte_range->to) {
        block->own_end = size_before(block, byte_range->to);
        block->text.bytes.size = has_lines ? block->text.begin + block->own_end : block->text.bytes.size;
        block->fault.status = TILESIFT_OK;
        block->ends_file = false;
        block->ends_list &= !has_lines;
        block->last = true;
    }
    if (!byte_range->starts_inside || block->file > 0)
        return;
    block->own_start = size_before(block, byte_range->from);
    if (has_lines || (!block->is_indexed && block->own_start == chunk_text(&block->text).size)) {
        uint64_t lines = text_count_line_ends(text_first(chunk_text(&block->text), block->own_start));
        block->passed_lines += lines;
        block->lines_before += lines;
        block->text.begin += block->own_start;
        block->offset += block->own_start;
    }
    /* A member's heading belongs to the range that the member starts in. */
    if (!is_later_member || block->list_offset < byte_range->from) {
        block->heading_lines = 0;
        block->note[0] = '\0';
    }
}

static bool fill_block(list_reader *self, list_block *block, tilesift_error *error) {
    bool is_later_member = !self->started && self->is_inside_file;
    if (!(self->started ? list_name_block(&self->input, block, error) : start_list(self, block, error)) ||
        !(self->layout.format->parser != NULL ? fill_from_parser : fill_from_text)(self, block, error) ||
        !list_block_check(block, error))
        return false;
    block->ends_file = block->ends_list && self->input.ends_file;
    block->streaming = self->input.streaming || self->layout.format->parser != NULL;
    block->stored_bytes = self->input.stored_bytes;
    block->passed_lines = block->heading_lines;
    block->lines_before = self->counted;
    if (self->plan.counts_lines)
        self->counted +=
            self->layout.counts_entries ? list_block_row_count(block)
            : block->is_indexed
                ? block->tally.lines
                : ISA_CHOOSE(scanner, self->plan.settings->isa)->count_lines(chunk_text(&block->text));
    self->input.stored_bytes = 0;
    self->offset = block->offset + chunk_text(&block->text).size;
    self->started = !block->ends_list;
    self->is_inside_file = !block->ends_file;
    self->file += block->ends_file;
    keep_byte_range(self, block, is_later_member);
    return true;
}

static bool read_block(list_reader *self, list_block *block, tilesift_error *error) {
    *block = (list_block){.text = block->text,
                          .storage = block->storage,
                          .file = self->file,
                          .name = "",
                          .layout = self->layout,
                          .offset = self->offset,
                          .own_end = SIZE_MAX};
    block->storage.rows.size = block->storage.cell_ends.size = 0;
    if (self->plan.input.count == 0 ? !(chunk_reset(&block->text, 0) || error_memory(error))
                                    : !fill_block(self, block, error))
        return false;
    block->last |= self->file == self->plan.input.count || block->fault.status != TILESIFT_OK;
    list_block_frame(block);
    return true;
}

bool list_reader_peek(list_reader *self, tilesift_error *error) {
    return read_block(self, &self->peeked, error) && block_spool_append(&self->ahead, &self->peeked, error);
}

static uint64_t stamp_of(const list_reader *self, size_t file) {
    const char *path = self->plan.input.paths[file];
    return arrow_table_named(self->plan.settings->tables, path) == NULL ? input_stamp(path) : 0;
}

/* What one pass has found out would be taken for other rows by the next. */
static bool check_unchanged(const list_reader *self, tilesift_error *error) {
    for (size_t i = 0; i < BUFFER_COUNT(uint64_t, &self->stamps); i++)
        if (stamp_of(self, i) != BUFFER_ITEMS(uint64_t, &self->stamps)[i])
            return error_input(error, self->plan.input.paths[i], 0,
                               "the file changed during the run, which reads it more than once; run again "
                               "when nothing writes to it");
    return buffer_check(&self->stamps, error);
}

bool list_reader_next(list_reader *self, list_block *block, tilesift_error *error) {
    if (self->spooling == SPOOL_REPLAYING)
        return block_spool_read(&self->kept, block, error);
    return (spool_has_more(&self->ahead) ? block_spool_read(&self->ahead, block, error)
                                         : read_block(self, block, error)) &&
           (!block->last || check_unchanged(self, error)) &&
           (self->spooling != SPOOL_FILLING || block_spool_append(&self->kept, block, error));
}

void list_reader_expect_rewind(list_reader *self) {
    for (size_t i = 0; self->spooling == SPOOL_UNUSED && i < self->plan.input.count; i++)
        if (!input_can_be_read_again(self->plan.input.paths[i]) &&
            arrow_table_named(self->plan.settings->tables, self->plan.input.paths[i]) == NULL)
            self->spooling = SPOOL_FILLING;
    if (self->spooling != SPOOL_UNUSED || self->stamps.size > 0)
        return;
    for (size_t i = 0; i < self->plan.input.count; i++)
        buffer_append(&self->stamps, &(uint64_t){stamp_of(self, i)}, sizeof(uint64_t));
}

void list_reader_mark(list_reader *self) {
    self->kept_start = self->kept.next;
    if (self->spooling == SPOOL_UNUSED) {
        self->spooling = SPOOL_FILLING;
        self->kept.memory = 1;
    }
}

bool list_reader_rewind(list_reader *self, tilesift_error *error) {
    if (self->spooling != SPOOL_UNUSED) {
        self->spooling = SPOOL_REPLAYING;
        self->kept.next = self->kept_start;
        return true;
    }
    reader_plan plan = self->plan;
    buffer stamps = {0};
    buffer_swap(&stamps, &self->stamps);
    list_reader_close(self);
    bool is_open = list_reader_open(self, &plan, error);
    self->stamps = stamps;
    return is_open && check_unchanged(self, error);
}
