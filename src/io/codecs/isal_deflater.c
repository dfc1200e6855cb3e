/* ISA-L's level 1 is as fast as its level 0 on reports, and makes smaller files. On x86-64 it gives the same
 * bytes from SSE4.2 to AVX-512, which level 3 does not. */
#include "io/codecs/deflater.h"

#ifdef TILESIFT_WITH_ISAL

#include <isa-l.h>
#include <stdlib.h>

enum { LEVEL = 1, OPENING_SIZE = 8 };

struct deflater {
    struct isal_zstream stream;
    _Alignas(max_align_t) uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
};

static bool deflate_and_flush(struct isal_zstream *stream, text bytes) {
    stream->next_in = (uint8_t *)bytes.data;
    stream->avail_in = (uint32_t)bytes.size;
    return isal_deflate(stream) == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0;
}

bool deflater_append(deflater **state, text bytes, buffer *out, uint32_t *checksum) {
    /* A byte takes up to nine bits, and each block has a header. */
    size_t bound = bytes.size + bytes.size / 4 + (size_t)4 * ISAL_DEF_MAX_HDR_SIZE;
    if (bound > UINT32_MAX || !buffer_reserve(out, bound) ||
        (*state == NULL && (*state = calloc(1, sizeof **state)) == NULL))
        return false;
    struct isal_zstream *stream = &(*state)->stream;
    isal_deflate_init(stream);
    stream->level = LEVEL;
    stream->level_buf = (*state)->workspace;
    stream->level_buf_size = sizeof(*state)->workspace;
    stream->flush = SYNC_FLUSH;
    stream->next_out = (uint8_t *)buffer_end(out);
    stream->avail_out = (uint32_t)bound;
    /* When the fast loop of ISA-L 2.30 starts a stream, it hashes the stream's address in place of some text.
     * Its output would then differ between runs. An opening that is too short for that loop avoids this. */
    if (!deflate_and_flush(stream, text_first(bytes, OPENING_SIZE)) ||
        (bytes.size > OPENING_SIZE && !deflate_and_flush(stream, text_from(bytes, OPENING_SIZE))))
        return false;
    out->size += bound - stream->avail_out;
    *checksum = crc32_gzip_refl(0, (const uint8_t *)bytes.data, bytes.size);
    return true;
}

void deflater_free(deflater *self) {
    free(self);
}

#endif
