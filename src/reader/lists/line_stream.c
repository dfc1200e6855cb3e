#include "reader/lists/line_stream.h"

#include "io/files/binary.h"
#include "reader/lists/list.h"

typedef struct {
    decoded_file input;
    transcoder converter;
    buffer stored;
    buffer pending;
    bool after_return;
    uint64_t lines;
} line_stream;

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
    while (text_next_line(&rest, &line) && line.size <= LIST_LINE_LIMIT &&
           (ended || text_end(line) < rest.data)) {
        whole = text_between(all.data, rest.data);
        self->lines++;
    }
    self->after_return = text_ends_with(all, "\r");
    lines_result result = handle(context, whole, error);
    buffer_consume(&self->pending, whole.size);
    if (result != LINES_TAKEN || line.size <= LIST_LINE_LIMIT)
        return result;
    (void)error_input(error, self->input.file.name, self->lines + 1, LIST_LONG_LINE);
    return LINES_FAILED;
}

static bool read_all(line_stream *self, line_handler handle, void *context, tilesift_error *error) {
    for (bool first = true, ended = false; !ended; first = false) {
        self->stored.size = 0;
        if (!decompressor_read(&self->input.decoder, &self->stored, LIST_HEAD_SIZE, error))
            return decompressor_locate_error(error, self->input.file.name, self->lines + 1);
        text piece = buffer_text(&self->stored);
        if (first && !(binary_refuse_known(piece, self->input.file.name, error) &&
                       transcoder_open(&self->converter, NULL, piece, error)))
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
