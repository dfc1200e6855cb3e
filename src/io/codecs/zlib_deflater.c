#include "io/codecs/deflater.h"

#ifndef TILESIFT_WITH_ISAL

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { LEVEL = 1, RAW_DEFLATE_WINDOW = -15, MEMORY_LEVEL = 8, FLUSH_BYTES = 16 };

struct deflater {
    z_stream stream;
};

static bool start(deflater **state) {
    if (*state != NULL)
        return deflateReset(&(*state)->stream) == Z_OK;
    *state = calloc(1, sizeof **state);
    return *state != NULL && deflateInit2(&(*state)->stream, LEVEL, Z_DEFLATED, RAW_DEFLATE_WINDOW,
                                          MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

bool deflater_append(deflater **state, text bytes, buffer *out, uint32_t *checksum) {
    if (!start(state))
        return false;
    z_stream *stream = &(*state)->stream;
    size_t bound = deflateBound(stream, bytes.size) + FLUSH_BYTES;
    if (bound > UINT32_MAX || !buffer_reserve(out, bound))
        return false;
    stream->next_in = (const Bytef *)bytes.data;
    stream->avail_in = (uInt)bytes.size;
    stream->next_out = (Bytef *)buffer_end(out);
    stream->avail_out = (uInt)bound;
    if (deflate(stream, Z_SYNC_FLUSH) != Z_OK || stream->avail_out == 0)
        return false;
    out->size += bound - stream->avail_out;
    *checksum = (uint32_t)crc32_z(0, (const Bytef *)bytes.data, bytes.size);
    return true;
}

void deflater_free(deflater *self) {
    if (self != NULL)
        deflateEnd(&self->stream);
    free(self);
}

#endif
