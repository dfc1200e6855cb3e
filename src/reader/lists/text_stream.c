#include "reader/lists/text_stream.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/files/binary.h"
#include "io/tables/record.h"
#include "reader/lists/hunspell_affixes.h"
#include "reader/lists/kept_fields.h"
#include "reader/sniff/cells.h"
#include "reader/sniff/description.h"

bool text_stream_open(text_stream *self, const prefetch_plan *plan, const list_settings *settings,
                      tilesift_error *error) {
    *self = (text_stream){.settings = settings};
    return list_source_open(&self->source, plan, (archive_choice){settings->member, settings->sheet}, error);
}

static void close_graph(text_stream *self) {
    kwg_reader_free(self->graph);
    self->graph = NULL;
    buffer_free(&self->graph_file);
}

void text_stream_close(text_stream *self) {
    close_graph(self);
    list_source_close(&self->source);
    transcoder_close(&self->transcoder);
    converter_free(&self->converter);
    buffer_free(&self->spare.bytes);
}

static bool quotes_graph_words(const text_stream *self) {
    return self->settings->extract == NULL && kwg_reader_has_comment_mark(self->graph);
}

static bool next_of_graph(text_stream *self, chunk *into, list_chunk_info *step, tilesift_error *error) {
    size_t size = self->source.plan.chunk_size;
    *step = (list_chunk_info){.stored.streaming = true};
    bool read = chunk_reset(into, size) ? kwg_reader_fill(self->graph, &into->bytes, size,
                                                          quotes_graph_words(self), &step->ends_list, error)
                                        : error_memory(error);
    step->stored.ends_file = step->ends_list && self->ends_file;
    return read;
}

typedef struct {
    text_stream *stream;
    buffer *out;
    buffer row;
    size_t cells;
} sheet_as_csv;

static void add_csv_cell(void *context, text value) {
    sheet_as_csv *self = context;
    /* Bare, a first cell such as #1 would make a comment of its row. */
    bool quoted = text_starts_with(text_trim(value), "#");
    for (size_t i = 0; i < value.size; i++)
        quoted |= value.data[i] == ',' || value.data[i] == '"' || ascii_is_line_end(value.data[i]);
    buffer_append_repeated(&self->row, ",", self->cells++ > 0);
    buffer_append_repeated(&self->row, "\"", quoted);
    for (size_t i = 0; i < value.size; i++)
        buffer_append(&self->row, value.data[i] == '"' ? "\"\"" : value.data + i,
                      1U + (value.data[i] == '"'));
    buffer_append_repeated(&self->row, "\"", quoted);
}

static bool end_csv_row(void *context, uint64_t number) {
    sheet_as_csv *self = context;
    text row = buffer_text(&self->row);
    bool is_comment = self->cells == 1 && text_starts_with(row, "\"#") && text_count_line_ends(row) == 0 &&
                      !self->row.failed;
    buffer_append_repeated(self->out, "\n", (size_t)(number - self->stream->sheet_rows - 1));
    buffer_append_text(self->out, is_comment ? (text){row.data + 1, row.size - 2} : row);
    buffer_append_byte(self->out, '\n');
    self->stream->sheet_rows = number;
    self->row.size = self->cells = 0;
    return self->out->size < CHUNK_HEADROOM + self->stream->source.plan.chunk_size;
}

static bool next_of_source(text_stream *self, chunk *into, list_chunk_info *step, tilesift_error *error) {
    if (!list_source_next(&self->source, into, step, error))
        return false;
    if (self->source.state != IN_WORKBOOK)
        return true;
    sheet_as_csv csv = {.stream = self, .out = &into->bytes};
    bool read = workbook_read(self->source.book, (workbook_rows){add_csv_cell, end_csv_row, &csv},
                              &step->ends_list, error) &&
                buffer_check(&csv.row, error);
    buffer_free(&csv.row);
    step->stored.ends_file = step->ends_list;
    if (step->ends_list) {
        list_source_end_workbook(&self->source);
        self->sheet_rows = 0;
    }
    return read;
}

/* A fault in the content becomes the block's, so that what came before it is not lost. */
static bool take_chunk(text_stream *self, list_block *block, chunk *into, tilesift_error *error) {
    list_chunk_info step;
    bool taken = self->graph != NULL ? next_of_graph(self, into, &step, error)
                                     : next_of_source(self, into, &step, error);
    block->ends_list = taken && step.ends_list;
    block->ends_file = taken && step.stored.ends_file;
    block->streaming = step.stored.streaming;
    block->stored_bytes += step.stored.stored_bytes;
    if (taken || error->status != TILESIFT_BAD_INPUT)
        return taken && buffer_check(&into->bytes, error);
    block->fault = *error;
    return buffer_check(&into->bytes, error);
}

static bool has_more(const list_block *block) {
    return !block->ends_list && block->fault.status == TILESIFT_OK;
}

static bool transcode(text_stream *self, list_block *block, tilesift_error *error) {
    if (!self->transcoder.active)
        return true;
    if (!chunk_reset(&self->spare, 0))
        return error_memory(error);
    transcoder_convert(&self->transcoder, chunk_text(&block->text), block->ends_list, &self->spare.bytes);
    chunk_swap(&self->spare, &block->text);
    return buffer_check(&block->text.bytes, error);
}

/* Adds to `out` until it is over `size`, or the list has ended. */
static bool gather_into(text_stream *self, list_block *block, buffer *out, size_t size,
                        tilesift_error *error) {
    while (out->size <= size && has_more(block)) {
        if (!monitor_check(self->source.plan.monitor, error) || !take_chunk(self, block, &self->spare, error))
            return false;
        transcoder_convert(&self->transcoder, chunk_text(&self->spare), block->ends_list, out);
        if (!buffer_check(out, error))
            return false;
    }
    return true;
}

static bool gather(text_stream *self, list_block *block, size_t size, tilesift_error *error) {
    return gather_into(self, block, &block->text.bytes, block->text.begin + size, error);
}

static void pass_over(list_block *block, size_t size) {
    block->heading_lines += text_count_line_ends(text_first(chunk_text(&block->text), size));
    block->text.begin += size;
    block->offset += size;
}

static bool skip_lines(text_stream *self, list_block *block, tilesift_error *error) {
    while (block->heading_lines < self->settings->skip && chunk_text(&block->text).size > 0) {
        text rest = chunk_text(&block->text);
        text line;
        text_next_line(&rest, &line);
        if (line.size > LIST_LINE_LIMIT)
            return error_input(error, block->name, block->heading_lines + 1, LIST_LONG_LINE);
        block->heading_lines += text_end(line) == rest.data; /* the last, with no end */
        pass_over(block, (size_t)(rest.data - line.data));
        if (rest.size > LIST_HEAD_SIZE + 1 || !has_more(block))
            continue;
        memmove(block->text.bytes.data + CHUNK_HEADROOM, rest.data, rest.size);
        block->text.begin = CHUNK_HEADROOM;
        block->text.bytes.size = CHUNK_HEADROOM + rest.size;
        if (!gather(self, block, 2 * (size_t)LIST_HEAD_SIZE, error))
            return false;
    }
    return true;
}

static bool name_block(const text_stream *self, list_block *block, tilesift_error *error) {
    block->member_name.size = 0;
    buffer_append_text(&block->member_name, buffer_text(&self->source.name));
    block->name = self->source.name.size > 0 ? buffer_string(&block->member_name)
                                             : input_name(self->source.plan.paths[block->file]);
    return buffer_check(&block->member_name, error);
}

static bool is_workbook(const text_stream *self) {
    return self->source.book != NULL;
}

/* A byte-order mark says more than an affix file. */
static bool open_transcoder(text_stream *self, const list_block *block, text stored, tilesift_error *error) {
    const char *path = self->source.plan.paths[block->file];
    const char *member = self->source.name.size > 0 ? block->name + strlen(input_name(path)) + 1 : NULL;
    char declared[ENCODING_NAME_CAPACITY];
    if (is_workbook(self))
        return true;
    if (!transcoder_open(&self->transcoder, self->settings->encoding, stored, error))
        return false;
    if (self->settings->encoding != NULL || self->settings->reads_as_first_release ||
        self->transcoder.active || text_starts_with(stored, UTF8_BOM))
        return true;
    if (!hunspell_find_encoding(path, member, self->source.plan.monitor, declared, error))
        return false;
    if (declared[0] == '\0' || transcoder_open(&self->transcoder, declared, stored, error))
        return true;
    return error->status == TILESIFT_BAD_ARGUMENT &&
           error_input(error, block->name, 0,
                       "its .aff file declares the encoding '%s', which iconv does not know; give %sencoding",
                       declared, list_option_prefix(self->settings));
}

/* The file is read whole, and its words then take the place of its bytes. */
static bool open_graph(text_stream *self, list_block *block, tilesift_error *error) {
    buffer_append_text(&self->graph_file, chunk_text(&block->text));
    if (!buffer_check(&self->graph_file, error) ||
        !gather_into(self, block, &self->graph_file, KWG_MAX_BYTES, error))
        return false;
    self->ends_file = block->ends_file;
    if (block->fault.status != TILESIFT_OK) {
        *error = block->fault;
        return error_at(error, block->name, 0);
    }
    if (!kwg_reader_open(buffer_text(&self->graph_file), self->settings->speller, &self->graph, error))
        return decompressor_locate_error(error, block->name, 0);
    return take_chunk(self, block, &block->text, error) && skip_lines(self, block, error);
}

static bool open_text(text_stream *self, list_block *block, tilesift_error *error) {
    transcoder_close(&self->transcoder);
    close_graph(self);
    if (!take_chunk(self, block, &block->text, error) || !name_block(self, block, error))
        return false;
    if (!is_workbook(self) && is_named(block->name, KWG_EXTENSION) && self->settings->speller != NULL)
        return open_graph(self, block, error);
    if (!gather(self, block, LIST_HEAD_SIZE, error))
        return false;
    text stored = text_first(chunk_text(&block->text), LIST_HEAD_SIZE);
    bool is_member = self->source.name.size > 0;
    if (is_member && list_source_starts_container(stored))
        return error_input(error, block->name, 0,
                           "this is an archive or workbook inside an archive; unpack the outer one first, or "
                           "pick other members with --member");
    if (!(is_workbook(self) || binary_refuse_known(stored, block->name, error)) ||
        !open_transcoder(self, block, stored, error) || !transcode(self, block, error) ||
        !gather(self, block, LIST_HEAD_SIZE + sizeof UTF8_BOM, error) ||
        (self->settings->encoding == NULL && block->fault.status == TILESIFT_OK &&
         !binary_refuse_unknown(text_first(chunk_text(&block->text), LIST_HEAD_SIZE), block->name, error))) {
        if (is_member && error->status == TILESIFT_BAD_INPUT && !self->settings->is_side_list)
            error_fill(error, TILESIFT_BAD_INPUT, "%s; or pick other members with --member", error->message);
        return false;
    }
    if (text_starts_with(chunk_text(&block->text), UTF8_BOM))
        pass_over(block, strlen(UTF8_BOM));
    return skip_lines(self, block, error);
}

/* The converter runs behind the source, so the block must not show the source's end, or its fault, yet. */
static void hold_back_end(text_stream *self, list_block *block) {
    self->converter.has_all = block->ends_list;
    self->ends_file = block->ends_file;
    self->held_fault = block->fault;
    block->ends_list = block->ends_file = false;
    block->fault.status = TILESIFT_OK;
}

static bool feed_converter(text_stream *self, list_block *block, tilesift_error *error) {
    converter *converter = &self->converter;
    size_t wanted = 0;
    if (self->held_fault.status != TILESIFT_OK) {
        *error = self->held_fault;
        converter->fault_line = converter_line_at(converter, text_end(buffer_text(&converter->pending)));
        return false;
    }
    bool fed = converter_make_room(converter, &wanted, error) &&
               gather_into(self, block, &converter->pending, wanted, error);
    hold_back_end(self, block);
    return fed;
}

static bool start_converter(text_stream *self, list_block *block, layout_guess *guess,
                            tilesift_error *error) {
    converter *converter = &self->converter;
    converter_start(converter, guess, chunk_text(&block->text), block->heading_lines);
    hold_back_end(self, block);
    converter_result result;
    while ((result = converter_survey(converter, guess, error)) == CONVERTER_NEEDS_MORE &&
           feed_converter(self, block, error))
        continue;
    return result == CONVERTED || (!converter->failure_has_place &&
                                   decompressor_locate_error(error, block->name, converter->fault_line));
}

static bool convert(text_stream *self, list_block *block, tilesift_error *error) {
    converter *converter = &self->converter;
    if (!chunk_reset(&block->text, self->source.plan.chunk_size))
        return error_memory(error);
    converter_result result;
    bool fed = true;
    /* What follows the list is read too, for its checksum. */
    while ((result = converter_run(converter, &block->text.bytes, self->source.plan.chunk_size, error)) !=
               CONVERTER_FAILED &&
           result != CONVERTED && !converter->has_all && chunk_text(&block->text).size == 0 &&
           (fed = feed_converter(self, block, error)))
        continue;
    block->file_warnings = converter->warnings;
    block->ends_list = result == CONVERTER_ENDED && converter->has_all;
    block->ends_file = block->ends_list && self->ends_file;
    if (result != CONVERTER_FAILED && fed)
        return true;
    block->fault = *error;
    block->fault_line = converter->fault_line;
    return error->status == TILESIFT_BAD_INPUT;
}

bool text_stream_start(text_stream *self, list_block *block, tilesift_error *error) {
    converter_free(&self->converter);
    if (!open_text(self, block, error))
        return false;
    text all = chunk_text(&block->text);
    if (all.size == 0 && block->fault.status != TILESIFT_OK) {
        *error = block->fault;
        return error_at(error, block->name,
                        list_source_is_in_container(&self->source) ? 0 : block->heading_lines + 1);
    }
    layout_guess guess = {.header = text_of(""),
                          .name = block->name,
                          .settings = self->settings,
                          .body = text_first(all, LIST_HEAD_SIZE),
                          .sheet = is_workbook(self) ? workbook_describe(self->source.book) : NULL};
    /* Half a line could mislead the guess, unless it is all there is to go by. */
    if (all.size > LIST_HEAD_SIZE && records_whole_size(guess.body, 0) > LIST_HEAD_SIZE / 2)
        guess.body.size = records_whole_size(guess.body, 0);
    guess.is_whole = guess.body.size == all.size;
    if (self->graph != NULL && self->settings->extract == NULL)
        guess.layout.kind = quotes_graph_words(self) ? LAYOUT_QUOTED : LAYOUT_LINES;
    else if (!layout_detect(&guess, error))
        return false;
    size_t heading = (size_t)(guess.body.data - all.data);
    block->heading_lines += heading > 0 && heading == all.size && !ascii_is_line_end(all.data[heading - 1]);
    pass_over(block, heading);
    bool converts = guess.layout.kind == LAYOUT_CONVERTED;
    kept_fields *kept = self->settings->kept;
    if ((converts && !start_converter(self, block, &guess, error)) ||
        (kept != NULL && !kept_fields_locate(kept, &guess, error)))
        return false;
    if (self->graph != NULL)
        kwg_reader_describe(self->graph, block->note, sizeof block->note);
    else
        layout_describe(&guess, text_first(all, heading), block->note);
    block->cuts_phrases = guess.cuts_phrases;
    if (converts)
        converter_adopt(&self->converter, &guess);
    block->layout = guess.layout;
    if (!converts)
        return true;
    /* Items are numbered from 1, but records keep their lines. */
    if (guess.layout.original != ORIGINAL_JSON_LINES)
        block->heading_lines = 0;
    block->offset = block->list_offset;
    return convert(self, block, error);
}

bool text_stream_next(text_stream *self, list_block *block, tilesift_error *error) {
    return name_block(self, block, error) &&
           (block->layout.kind == LAYOUT_CONVERTED
                ? convert(self, block, error)
                : take_chunk(self, block, &block->text, error) && transcode(self, block, error));
}
