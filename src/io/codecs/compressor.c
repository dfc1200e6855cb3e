#include "io/codecs/compressor.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "io/codecs/little_endian.h"

/* The fastest levels: a report is made far faster than any compressor can follow. */
enum {
    ZSTD_LEVEL = 1,
    DEFLATE_LEVEL = 1,
    RAW_DEFLATE_WINDOW = -15,
    DEFLATE_MEMORY_LEVEL = 8,
    FLUSH_BYTES = 16
};

void compressor_free(compressor *self) {
    ZSTD_freeCCtx(self->zstd);
    if (self->deflate != NULL)
        deflateEnd(self->deflate);
    free(self->deflate);
    *self = (compressor){0};
}

bool compressor_zstd_frame(compressor *self, text bytes, buffer *out, tilesift_error *error) {
    if (self->zstd == NULL) {
        self->zstd = ZSTD_createCCtx();
        if (self->zstd == NULL)
            return error_memory(error);
        ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
        ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    }
    size_t bound = ZSTD_compressBound(bytes.size);
    if (!buffer_reserve(out, bound))
        return error_memory(error);
    size_t size = ZSTD_compress2(self->zstd, buffer_end(out), bound, bytes.data, bytes.size);
    if (ZSTD_isError(size)) /* With room for the bound, only an allocation can fail. */
        return error_memory(error);
    out->size += size;
    return true;
}

static bool start_deflate(compressor *self) {
    if (self->deflate != NULL)
        return deflateReset(self->deflate) == Z_OK;
    self->deflate = calloc(1, sizeof *self->deflate);
    return self->deflate != NULL && deflateInit2(self->deflate, DEFLATE_LEVEL, Z_DEFLATED, RAW_DEFLATE_WINDOW,
                                                 DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

bool compressor_deflate(compressor *self, text bytes, buffer *out, uint32_t *checksum,
                        tilesift_error *error) {
    if (!start_deflate(self))
        return error_memory(error);
    z_stream *stream = self->deflate;
    size_t bound = deflateBound(stream, bytes.size) + FLUSH_BYTES;
    if (bound > UINT32_MAX || !buffer_reserve(out, bound))
        return error_memory(error);
    stream->next_in = (const Bytef *)bytes.data;
    stream->avail_in = (uInt)bytes.size;
    stream->next_out = (Bytef *)buffer_end(out);
    stream->avail_out = (uInt)bound;
    if (deflate(stream, Z_SYNC_FLUSH) != Z_OK || stream->avail_out == 0)
        return error_memory(error);
    out->size += bound - stream->avail_out;
    *checksum = (uint32_t)crc32_z(0, (const Bytef *)bytes.data, bytes.size);
    return true;
}

uint32_t gzip_join_checksums(uint32_t first, uint32_t second, size_t second_size) {
    return (uint32_t)crc32_combine(first, second, (z_off_t)second_size);
}

void gzip_append_trailer(buffer *out, uint32_t checksum, uint64_t size) {
    static const char empty_final_block[] = {3, 0};
    buffer_append(out, empty_final_block, sizeof empty_final_block);
    little_endian_append(out, checksum);
    little_endian_append(out, (uint32_t)size);
}
