#include "io/text/line_stream.h"

#include "core/base/utf8_check.h"
#include "io/codecs/decompressor.h"
#include "io/files/binary.h"
#include "io/text/encoding.h"

enum { LINE_LIMIT = 64 << 10, READ_SIZE = 64 << 10 };

typedef struct {
    decoded_file input;
    transcoder converter;
    buffer stored;
    buffer pending;
    bool after_return;
    uint64_t lines;
} line_stream;

static void refuse_line(const line_stream *self, text line, tilesift_error *error) {
    if (line.size > LINE_LIMIT)
        (void)error_input(error, self->input.file.name, self->lines + 1,
                          "the line is longer than 64 KiB; put each word or move on a line of its own");
    else
        utf8_check(line, self->input.file.name, self->lines + 1, error);
}

/* Hands on the whole lines. A CR ends one at once, so an LF that comes after it is dropped. */
static lines_result hand_on(line_stream *self, bool ended, line_handler handle, void *context,
                            tilesift_error *error) {
    if (self->after_return && text_starts_with(buffer_text(&self->pending), "\n"))
        buffer_consume(&self->pending, 1);
    self->pending.size -= ended && text_ends_with(buffer_text(&self->pending), "\x1A");
    text all = buffer_text(&self->pending);
    text rest = all;
    text whole = text_first(all, 0);
    text line = whole;
    bool is_utf8 = true;
    while (text_next_line(&rest, &line) && line.size <= LINE_LIMIT && (ended || text_end(line) < rest.data)) {
        if (!(is_utf8 = text_is_utf8(line)))
            break;
        whole = text_between(all.data, rest.data);
        self->lines++;
    }
    self->after_return = text_ends_with(all, "\r");
    lines_result result = handle(context, whole, error);
    if (result == LINES_TAKEN && (!is_utf8 || line.size > LINE_LIMIT)) {
        refuse_line(self, line, error);
        return LINES_FAILED;
    }
    buffer_consume(&self->pending, whole.size);
    return result;
}

static bool read_all(line_stream *self, line_handler handle, void *context, tilesift_error *error) {
    for (bool first = true, ended = false; !ended; first = false) {
        self->stored.size = 0;
        if (!decompressor_read(&self->input.decoder, &self->stored, READ_SIZE, error))
            return decompressor_locate_error(error, self->input.file.name, self->lines + 1);
        text piece = buffer_text(&self->stored);
        if (first &&
            !(binary_refuse_known(piece, self->input.file.name, error) &&
              transcoder_open(&self->converter, NULL, piece, error) &&
              (self->converter.active || encoding_check_no_nuls(piece, self->input.file.name, error))))
            return false;
        ended = piece.size == 0;
        transcoder_convert(&self->converter, piece, ended, &self->pending);
        if (!buffer_check(&self->pending, error))
            return false;
        lines_result result = hand_on(self, ended, handle, context, error);
        if (result != LINES_TAKEN)
            return result == LINES_ENOUGH;
    }
    return true;
}

bool line_stream_run(line_handler handle, void *context, const monitor *watcher, tilesift_error *error) {
    line_stream self = {0};
    if (!decoded_file_open(&self.input, "-", watcher, error))
        return false;
    bool read = read_all(&self, handle, context, error);
    buffer_free(&self.pending);
    buffer_free(&self.stored);
    transcoder_close(&self.converter);
    decoded_file_close(&self.input);
    return read;
}
