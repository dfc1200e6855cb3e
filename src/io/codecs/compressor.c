#include "io/codecs/compressor.h"

#include <zlib.h>
#include <zstd.h>

#include "io/codecs/deflater.h"
#include "io/codecs/little_endian.h"

/* The fastest level: a report is made far faster than any compressor can follow. */
enum { ZSTD_LEVEL = 1 };

void compressor_free(compressor *self) {
    ZSTD_freeCCtx(self->zstd);
    deflater_free(self->deflate);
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

bool compressor_deflate(compressor *self, text bytes, buffer *out, uint32_t *checksum,
                        tilesift_error *error) {
    return deflater_append(&self->deflate, bytes, out, checksum) || error_memory(error);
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
