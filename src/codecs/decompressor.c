#include "codecs/decompressor.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/number.h"

enum { READ_SIZE = 128 << 10, LARGEST_SINGLE_READ = 2 << 20, GZIP_WINDOW_AND_WRAPPER = 15 + 16 };

#define REMEDY "copy or download the file again"

void decompressor_start(decompressor *self, input_file *file, uint64_t offset, uint64_t end) {
    self->file = file;
    self->offset = offset;
    self->end = end;
    self->stored.size = self->used = 0;
    self->drained = self->unfinished = false;
    if (self->zstd != NULL)
        ZSTD_DCtx_reset(self->zstd, ZSTD_reset_session_only);
}

void decompressor_free(decompressor *self) {
    ZSTD_freeDCtx(self->zstd);
    if (self->gzip != NULL)
        inflateEnd(self->gzip);
    free(self->gzip);
    buffer_free(&self->stored);
    *self = (decompressor){0};
}

static bool read_stored(decompressor *self, buffer *out, size_t most, tilesift_error *error) {
    size_t got = 0;
    most = (size_t)MIN(most, self->end - self->offset);
    if (!buffer_reserve(out, most))
        return error_memory(error);
    if (most > 0 && !self->drained &&
        !input_file_read(self->file, self->offset, buffer_end(out), most, &got, error))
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
    return read_stored(self, &self->stored, left <= LARGEST_SINGLE_READ ? (size_t)left : READ_SIZE, error);
}

static bool zstd_failed(size_t result, tilesift_error *error) {
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_memory_allocation:
        return error_set(error, TILESIFT_NO_MEMORY,
                         "out of memory for the zstd window; compress without --long");
    case ZSTD_error_frameParameter_windowTooLarge:
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the zstd window is over 2 GiB; compress with a smaller --long");
    case ZSTD_error_dictionary_wrong:
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the zstd stream needs a dictionary; unpack it with zstd -dc -D DICTIONARY");
    default:
        return error_set(error, TILESIFT_BAD_INPUT, "the zstd stream is damaged (%s); " REMEDY,
                         ZSTD_getErrorName(result));
    }
}

static bool step_zstd(decompressor *self, buffer *out, size_t most, tilesift_error *error) {
    if (self->zstd == NULL) {
        self->zstd = ZSTD_createDCtx();
        if (self->zstd == NULL)
            return error_memory(error);
        ZSTD_DCtx_setParameter(self->zstd, ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }
    ZSTD_inBuffer from = {self->stored.data, self->stored.size, self->used};
    ZSTD_outBuffer to = {buffer_end(out), most, 0};
    size_t result = ZSTD_decompressStream(self->zstd, &to, &from);
    if (ZSTD_isError(result))
        return zstd_failed(result, error);
    self->used = from.pos;
    self->unfinished = result != 0;
    out->size += to.pos;
    return true;
}

static bool start_member(decompressor *self, tilesift_error *error) {
    if (self->gzip != NULL)
        return inflateReset(self->gzip) == Z_OK || error_memory(error);
    self->gzip = calloc(1, sizeof *self->gzip);
    return (self->gzip != NULL && inflateInit2(self->gzip, GZIP_WINDOW_AND_WRAPPER) == Z_OK) ||
           error_memory(error);
}

static bool step_gzip(decompressor *self, buffer *out, size_t most, tilesift_error *error) {
    if (!self->unfinished && self->stored.data[self->used] == '\0') {
        self->used++; /* Tapes and some archivers pad a file with zeros. */
        return true;
    }
    if (!self->unfinished && !start_member(self, error))
        return false;
    z_stream *stream = self->gzip;
    stream->next_in = (const Bytef *)self->stored.data + self->used;
    stream->avail_in = (uInt)(self->stored.size - self->used);
    stream->next_out = (Bytef *)buffer_end(out);
    stream->avail_out = (uInt)most;
    int result = inflate(stream, Z_NO_FLUSH);
    if (result == Z_MEM_ERROR)
        return error_memory(error);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
        return error_set(error, TILESIFT_BAD_INPUT, "the gzip stream is damaged (%s); " REMEDY,
                         stream->msg ? stream->msg : "unknown fault");
    self->used = self->stored.size - stream->avail_in;
    self->unfinished = result != Z_STREAM_END;
    out->size += most - stream->avail_out;
    return true;
}

bool decompressor_read(decompressor *self, buffer *out, size_t most, tilesift_error *error) {
    if (self->file->compression == COMPRESSION_NONE)
        return read_stored(self, out, most, error);
    if (!buffer_reserve(out, most))
        return error_memory(error);
    bool zstd = self->file->compression == COMPRESSION_ZSTD;
    for (size_t before = out->size;;) {
        /* A decoder may hold output after it has taken all its input, so it gets a turn before more is read.
         */
        if ((self->used < self->stored.size || self->unfinished) &&
            !(zstd ? step_zstd : step_gzip)(self, out, most, error))
            return false;
        if (out->size > before)
            return true;
        if (self->used < self->stored.size)
            continue;
        if (self->drained && self->offset == 0)
            return error_set(error, TILESIFT_BAD_INPUT, "the compressed file is empty; " REMEDY);
        if (self->drained)
            return !self->unfinished ||
                   error_set(error, TILESIFT_BAD_INPUT, "the %s stream is cut short; " REMEDY,
                             zstd ? "zstd" : "gzip");
        if (!refill(self, error))
            return false;
    }
}

bool decompressor_fill(decompressor *self, buffer *out, size_t most, bool *ended, tilesift_error *error) {
    *ended = false;
    for (size_t full = out->size + most; out->size < full && !*ended;) {
        size_t before = out->size;
        if (!decompressor_read(self, out, full - before, error))
            return false;
        *ended = out->size == before;
    }
    return true;
}

void decompressor_describe_libraries(buffer *out) {
    buffer_printf(out, "libzstd %s, zlib %s", ZSTD_versionString(), zlibVersion());
}
