/* One thread's zstd and deflate compressors. The result depends on the block alone. */
#pragma once

#include "core/base/buffer.h"

/* Zeroed, it is ready. */
typedef struct {
    struct ZSTD_CCtx_s *zstd;
    struct deflater *deflate;
} compressor;

void compressor_free(compressor *self);

/* Appends one frame, with its size and checksum. */
bool compressor_zstd_frame(compressor *self, text bytes, buffer *out, tilesift_error *error);

/* Appends deflate blocks that end on a byte boundary and leave the stream open. Gives the bytes' CRC-32. */
bool compressor_deflate(compressor *self, text bytes, buffer *out, uint32_t *checksum, tilesift_error *error);

/* No name and no time, so that equal reports are equal files. */
#define GZIP_HEADER ((text){"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10})

uint32_t gzip_join_checksums(uint32_t first, uint32_t second, size_t second_size);
/* Closes the deflate stream and the member. */
void gzip_append_trailer(buffer *out, uint32_t checksum, uint64_t size);
