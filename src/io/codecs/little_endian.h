/* The 32-bit numbers of the gzip and zstd formats. */
#pragma once

#include "core/base/buffer.h"

static inline uint32_t little_endian_read(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void little_endian_append(buffer *out, uint32_t number) {
    for (int shift = 0; shift < 32; shift += 8)
        buffer_append_byte(out, (char)(number >> shift));
}
