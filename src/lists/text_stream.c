#include "lists/text_stream.h"

#include <stdio.h>

#include "base/number.h"
#include "base/utf8.h"
#include "files/binary.h"
#include "lists/json_list.h"
#include "lists/kept_fields.h"
#include "sniff/layout.h"
#include "tables/record.h"

void text_stream_close(text_stream *self) {
    prefetching_reader_close(self->input);
    transcoder_close(&self->converter);
    buffer_free(&self->spare.bytes);
    buffer_free(&self->json_lines);
}

/* A fault in the content becomes the block's, so that what came before it is not lost. */
static bool take_chunk(text_stream *self, list_block *block, chunk *into, tilesift_error *error) {
    chunk_info step;
    bool taken = prefetching_reader_next(self->input, into, &step, error);
    block->ends_file = taken && step.ends_file;
    block->streaming = step.streaming;
    block->stored_bytes += step.stored_bytes;
    if (taken || error->status != TILESIFT_BAD_INPUT)
        return taken && buffer_check(&into->bytes, error);
    block->fault = *error;
    return buffer_check(&into->bytes, error);
}

static bool has_more(const list_block *block) {
    return !block->ends_file && block->fault.status == TILESIFT_OK;
}

static bool transcode(text_stream *self, list_block *block, tilesift_error *error) {
    if (!self->converter.active)
        return true;
    if (!chunk_reset(&self->spare, 0))
        return error_memory(error);
    transcoder_convert(&self->converter, chunk_text(&block->text), block->ends_file, &self->spare.bytes);
    chunk_swap(&self->spare, &block->text);
    return buffer_check(&block->text.bytes, error);
}

/* Adds to the block's text until it is over `size`, or the file has ended. */
static bool gather(text_stream *self, list_block *block, size_t size, tilesift_error *error) {
    while (chunk_text(&block->text).size <= size && has_more(block)) {
        if (!take_chunk(self, block, &self->spare, error))
            return false;
        transcoder_convert(&self->converter, chunk_text(&self->spare), block->ends_file, &block->text.bytes);
        if (!buffer_check(&block->text.bytes, error))
            return false;
    }
    return true;
}

static void pass_over(list_block *block, size_t size) {
    block->heading_lines += text_count_line_ends(text_first(chunk_text(&block->text), size));
    block->text.begin += size;
    block->offset += size;
}

static bool skip_lines(text_stream *self, const char *name, list_block *block, tilesift_error *error) {
    while (block->heading_lines < self->settings->skip && chunk_text(&block->text).size > 0) {
        text rest = chunk_text(&block->text);
        text line;
        text_next_line(&rest, &line);
        if (line.size > LIST_LINE_LIMIT)
            return error_input(error, name, block->heading_lines + 1, LIST_LONG_LINE);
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

static bool open_text(text_stream *self, const char *name, list_block *block, tilesift_error *error) {
    const list_settings *settings = self->settings;
    transcoder_close(&self->converter);
    if (!take_chunk(self, block, &block->text, error) || !gather(self, block, LIST_HEAD_SIZE, error))
        return false;
    text stored = text_first(chunk_text(&block->text), LIST_HEAD_SIZE);
    if (!binary_refuse_known(stored, name, error) ||
        !transcoder_open(&self->converter, settings->encoding, stored, error) ||
        !transcode(self, block, error) || !gather(self, block, LIST_HEAD_SIZE + sizeof UTF8_BOM, error) ||
        (settings->encoding == NULL && block->fault.status == TILESIFT_OK &&
         !binary_refuse_unknown(text_first(chunk_text(&block->text), LIST_HEAD_SIZE), name, error)))
        return false;
    if (text_starts_with(chunk_text(&block->text), UTF8_BOM))
        pass_over(block, strlen(UTF8_BOM));
    return skip_lines(self, name, block, error);
}

/* Jansson takes only UTF-8. Empty lines stand for those that were skipped, so that its errors name the right
 * one. */
static void clean_json(const text_stream *self, list_block *block, buffer *clean) {
    text rest = chunk_text(&block->text);
    rest.size -= text_ends_with(rest, "\x1A");
    buffer_append_repeated(clean, "\n", (size_t)MIN(block->heading_lines, LIST_JSON_LIMIT));
    for (text line; text_next_line(&rest, &line) && !(block->layout.fenced && line_is_fence(line));) {
        bool legacy = self->settings->fallback != NULL && !text_is_utf8(line);
        if (legacy)
            code_page_decode(self->settings->fallback, line, clean);
        else
            buffer_append_text(clean, line);
        block->was_legacy |= legacy;
        buffer_append_string(clean, rest.size > 0 ? "\n" : "");
    }
}

static bool start_json(text_stream *self, const char *name, list_block *block, tilesift_error *error) {
    if (!gather(self, block, LIST_JSON_LIMIT, error))
        return false;
    if (block->fault.status != TILESIFT_OK) {
        *error = block->fault;
        return error_at(error, name, 0);
    }
    if (chunk_text(&block->text).size > LIST_JSON_LIMIT)
        return error_input(error, name, 0,
                           "the JSON is over 64 MiB; turn it into lines, as with jq -r '.[]'");
    buffer clean = {0};
    bool took_keys = false;
    clean_json(self, block, &clean);
    buffer_free(&block->text.bytes);
    bool converted = buffer_check(&clean, error) &&
                     json_list_convert(buffer_text(&clean), name, self->settings->kept != NULL,
                                       &self->json_lines, &took_keys, error);
    buffer_free(&clean);
    (void)snprintf(block->note, sizeof block->note, "%s",
                   took_keys ? "the keys of a JSON object" : "the strings of a JSON array");
    block->layout.has_values = took_keys && self->settings->kept != NULL;
    block->offset = block->heading_lines = self->json_served = 0;
    return converted && text_stream_next(self, block, CHUNK_USUAL_SIZE, error);
}

bool text_stream_start(text_stream *self, const char *name, list_block *block, tilesift_error *error) {
    block->offset = 0;
    if (!open_text(self, name, block, error))
        return false;
    text all = chunk_text(&block->text);
    layout_guess guess = {.name = name, .settings = self->settings, .body = text_first(all, LIST_HEAD_SIZE)};
    /* Half a line could mislead the guess, unless it is all there is to go by. */
    if (all.size > LIST_HEAD_SIZE && records_whole_size(guess.body, 0) > LIST_HEAD_SIZE / 2)
        guess.body.size = records_whole_size(guess.body, 0);
    if (!layout_detect(&guess, error))
        return false;
    kept_fields *kept = self->settings->kept;
    if (kept != NULL && guess.layout.kind != LAYOUT_JSON && !kept_fields_locate(kept, &guess, error))
        return false;
    block->layout = guess.layout;
    layout_describe(&guess, all, block->note);
    size_t heading = (size_t)(guess.body.data - all.data);
    block->heading_lines += heading > 0 && heading == all.size && !ascii_is_line_end(all.data[heading - 1]);
    pass_over(block, heading);
    if (guess.layout.kind != LAYOUT_JSON)
        return true;
    /* Whether JSON has fields shows only once it is parsed. */
    if (!start_json(self, name, block, error))
        return false;
    guess.layout = block->layout;
    bool located = kept == NULL || kept_fields_locate(kept, &guess, error);
    block->layout = guess.layout;
    return located;
}

bool text_stream_next(text_stream *self, list_block *block, size_t chunk_size, tilesift_error *error) {
    if (block->layout.kind != LAYOUT_JSON)
        return take_chunk(self, block, &block->text, error) && transcode(self, block, error);
    text served = text_first(text_from(buffer_text(&self->json_lines), self->json_served), chunk_size);
    chunk_reset(&block->text, served.size);
    buffer_append_text(&block->text.bytes, served);
    self->json_served += served.size;
    block->streaming = false;
    block->ends_file = self->json_served == self->json_lines.size;
    if (block->ends_file)
        buffer_free(&self->json_lines);
    return buffer_check(&block->text.bytes, error);
}
