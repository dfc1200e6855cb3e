/* ISA-L's level 1 is as fast as its level 0 on reports, and makes smaller files. On x86-64 it gives the same
 * bytes from SSE4.2 to AVX-512, which level 3 does not. */
#include "io/codecs/deflater.h"

#ifdef TILESIFT_WITH_ISAL

#include <isa-l.h>
#include <stdlib.h>

/* What does not shrink is stored, in blocks that each have a header. */
enum { LEVEL = 1, STORED_BLOCK_SIZE = 65535, STORED_HEADER_SIZE = 5 };

struct deflater {
    struct isal_zstream stream;
    _Alignas(max_align_t) uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
};

bool deflater_append(deflater **state, text bytes, buffer *out, uint32_t *checksum) {
    size_t bound =
        bytes.size + (bytes.size / STORED_BLOCK_SIZE + 1) * STORED_HEADER_SIZE + ISAL_DEF_MAX_HDR_SIZE;
    if (bound > UINT32_MAX || !buffer_reserve(out, bound) ||
        (*state == NULL && (*state = calloc(1, sizeof **state)) == NULL))
        return false;
    struct isal_zstream *stream = &(*state)->stream;
    isal_deflate_stateless_init(stream);
    stream->level = LEVEL;
    stream->level_buf = (*state)->workspace;
    stream->level_buf_size = sizeof(*state)->workspace;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)bytes.data;
    stream->avail_in = (uint32_t)bytes.size;
    stream->next_out = (uint8_t *)buffer_end(out);
    stream->avail_out = (uint32_t)bound;
    if (isal_deflate_stateless(stream) != COMP_OK)
        return false;
    out->size += bound - stream->avail_out;
    *checksum = crc32_gzip_refl(0, (const uint8_t *)bytes.data, bytes.size);
    return true;
}

void deflater_free(deflater *self) {
    free(self);
}

#endif
