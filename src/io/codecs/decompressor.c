#include "io/codecs/decompressor.h"

#include "core/base/number.h"

enum { READ_SIZE = 128 << 10, MAX_READ_SIZE = 2 << 20 };

void decompressor_start(decompressor *self, input_file *file, uint64_t offset, uint64_t end) {
    self->file = file;
    self->offset = offset;
    self->end = end;
    self->stored.size = self->used = 0;
    self->drained = self->unfinished = false;
    self->may_be_lz4 = offset == 0 && end == DECOMPRESS_TO_END;
    frame_verifier_reset(&self->verifier);
    unpacker_close(self->unpacker);
    self->unpacker = NULL;
}

static void release_decoder(decompressor *self) {
    if (self->decoder_state != NULL)
        self->decoder->release(self->decoder_state);
    self->decoder_state = NULL;
}

void decompressor_free(decompressor *self) {
    release_decoder(self);
    frame_verifier_free(&self->verifier);
    unpacker_close(self->unpacker);
    buffer_free(&self->stored);
    *self = (decompressor){0};
}

static bool read_stored(decompressor *self, buffer *out, size_t max_size, tilesift_error *error) {
    size_t got = 0;
    max_size = (size_t)MIN(max_size, self->end - self->offset);
    if (!buffer_reserve(out, max_size))
        return error_memory(error);
    if (max_size > 0 && !self->drained &&
        !input_file_read(self->file, self->offset, buffer_end(out), max_size, &got, error))
        return false;
    out->size += got;
    self->offset += got;
    self->drained = got == 0;
    if (self->drained && self->offset < MIN(self->end, self->file->seekable ? self->file->size : 0))
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the file shrank while it was read; run again when it is complete");
    return true;
}

static bool refill(decompressor *self, tilesift_error *error) {
    /* A frame that is read whole decodes straight into the output, without the copy through a window. */
    uint64_t left = self->end - self->offset;
    self->stored.size = self->used = 0;
    return read_stored(self, &self->stored, left <= MAX_READ_SIZE ? (size_t)left : READ_SIZE, error);
}

static bool decode_step(decompressor *self, buffer *out, size_t max_size, tilesift_error *error) {
    const compression_format *format = self->file->compression;
    if (format->allows_zero_padding && !self->unfinished && self->stored.data[self->used] == '\0') {
        self->used++;
        return true;
    }
    if (self->decoder != format->decoder)
        release_decoder(self);
    self->decoder = format->decoder;
    decoder_stream stream = {text_from(buffer_text(&self->stored), self->used), buffer_end(out), max_size,
                             self->unfinished};
    if (!self->decoder->step(&self->decoder_state, &stream, error))
        return false;
    text taken = text_between(buffer_text(&self->stored).data + self->used, stream.input.data);
    text given = text_between(buffer_end(out), stream.output);
    self->used += taken.size;
    self->unfinished = stream.unfinished;
    self->may_be_lz4 &= given.size == 0;
    out->size += given.size;
    return !file_has_compression(self->file, COMPRESSION_ZSTD) ||
           frame_verifier_add(&self->verifier, taken, given, !stream.unfinished, error);
}

static bool next_stored_piece(void *context, text *piece, tilesift_error *error) {
    decompressor *self = context;
    bool read = self->used < self->stored.size || refill(self, error);
    *piece = text_from(buffer_text(&self->stored), self->used);
    self->used = self->stored.size;
    return read;
}

/* zstd and lz4 share their skippable frames, so a file that starts with one is taken for zstd until the next
 * frame shows otherwise. Its first byte is enough to tell. */
static bool turns_out_to_be_lz4(const decompressor *self) {
    const magic_number *magics = compression_formats[COMPRESSION_LZ4].magics;
    if (!self->may_be_lz4 || self->unfinished || self->used == self->stored.size ||
        !file_has_compression(self->file, COMPRESSION_ZSTD))
        return false;
    char first = self->stored.data[self->used];
    return first == magics[0].bytes.data[0] || first == magics[1].bytes.data[0];
}

static bool unpack(decompressor *self, const compression_format *format, buffer *out, size_t max_size,
                   tilesift_error *error) {
    size_t got = 0;
    bool read = (self->unpacker != NULL ||
                 unpacker_open(UNPACK_STREAM, format->name, (stored_pieces){next_stored_piece, self},
                               &self->unpacker, error)) &&
                unpacker_read(self->unpacker, buffer_end(out), max_size, &got, error);
    out->size += got;
    return read;
}

static bool check_end(const decompressor *self, tilesift_error *error) {
    if (self->offset == 0)
        return error_set(error, TILESIFT_BAD_INPUT, "the compressed file is empty; " DECODER_REMEDY);
    if (self->unfinished)
        return error_set(error, TILESIFT_BAD_INPUT, "the %s stream is cut short; " DECODER_REMEDY,
                         self->file->compression->name);
    return self->end != DECOMPRESS_TO_END || frame_verifier_check_end(&self->verifier, error);
}

bool decompressor_read(decompressor *self, buffer *out, size_t max_size, tilesift_error *error) {
    if (!compression_detect(self->file, error))
        return false;
    if (file_has_compression(self->file, COMPRESSION_NONE))
        return read_stored(self, out, max_size, error);
    if (!buffer_reserve(out, max_size))
        return error_memory(error);
    if (self->file->compression->decoder == NULL)
        return unpack(self, self->file->compression, out, max_size, error);
    for (size_t before = out->size;;) {
        if (self->unpacker != NULL || turns_out_to_be_lz4(self))
            return unpack(self, &compression_formats[COMPRESSION_LZ4], out, max_size, error);
        /* A decoder may hold output after it has taken all its input, so it gets a turn before more is read.
         */
        if ((self->used < self->stored.size || self->unfinished) && !decode_step(self, out, max_size, error))
            return false;
        if (out->size > before)
            return true;
        if (self->used < self->stored.size)
            continue;
        if (self->drained)
            return check_end(self, error);
        if (!refill(self, error))
            return false;
    }
}

bool decompressor_fill(decompressor *self, buffer *out, size_t max_size, bool *ended, tilesift_error *error) {
    *ended = false;
    for (size_t full = out->size + max_size; out->size < full && !*ended;) {
        size_t before = out->size;
        if (!decompressor_read(self, out, full - before, error))
            return false;
        *ended = out->size == before;
    }
    return true;
}

bool decoded_file_open(decoded_file *self, const char *path, const monitor *watcher, tilesift_error *error) {
    *self = (decoded_file){0};
    if (!input_file_open(&self->file, path, watcher, error))
        return false;
    decompressor_start(&self->decoder, &self->file, 0, DECOMPRESS_TO_END);
    return true;
}

void decoded_file_close(decoded_file *self) {
    decompressor_free(&self->decoder);
    input_file_close(&self->file);
}
