/* Decoding gzip members with ISA-L, which is over twice as fast as zlib.
 *
 * zlib still reads each member's header. ISA-L 2.30 forgets the flags of a header that is split between
 * reads, ignores the reserved flags, and takes up to nine bytes of trailing garbage for a cut header.
 *
 * One difference remains: ISA-L accepts a Huffman table with unassigned codes, which zlib refuses. The
 * member's CRC and length must still be right. */
#include "io/codecs/decoder.h"

#ifdef TILESIFT_WITH_ISAL

#include <isa-l.h>
#include <stdlib.h>

typedef struct {
    void *header_reader; /* zlib_decoder's state */
    bool past_header;
    struct inflate_state body;
} isal_state;

static bool start_member(void **state, tilesift_error *error) {
    if (*state == NULL && (*state = calloc(1, sizeof(isal_state))) == NULL)
        return error_memory(error);
    isal_state *self = *state;
    self->past_header = false;
    isal_inflate_init(&self->body);
    self->body.crc_flag = ISAL_GZIP_NO_HDR_VER;
    return true;
}

static const char *describe_fault(int result) {
    switch (result) {
    case ISAL_INVALID_BLOCK:
        return "invalid block";
    case ISAL_INVALID_SYMBOL:
        return "invalid code";
    case ISAL_INVALID_LOOKBACK:
        return "invalid distance too far back";
    case ISAL_INCORRECT_CHECKSUM:
        return "incorrect data or length check";
    default:
        return "unknown fault";
    }
}

/* ISA-L reads up to eight bytes ahead. That is the size of the trailer, so it never takes any of the next
 * member. */
static bool inflate_body(struct inflate_state *body, decoder_stream *stream, tilesift_error *error) {
    body->next_in = (uint8_t *)stream->input.data;
    body->avail_in = (uint32_t)stream->input.size;
    body->next_out = (uint8_t *)stream->output;
    body->avail_out = (uint32_t)stream->output_room;
    int result = isal_inflate(body);
    if (result != ISAL_DECOMP_OK)
        return decoder_report_damage("gzip", describe_fault(result), error);
    decoder_stream_advance(stream, stream->input.size - body->avail_in,
                           stream->output_room - body->avail_out);
    stream->unfinished = body->block_state != ISAL_BLOCK_FINISH;
    return true;
}

static bool step(void **state, decoder_stream *stream, tilesift_error *error) {
    if (!stream->unfinished && !start_member(state, error))
        return false;
    isal_state *self = *state;
    if (!self->past_header)
        return zlib_decoder_read_header(&self->header_reader, stream, &self->past_header, error);
    return inflate_body(&self->body, stream, error);
}

static void release(void *state) {
    isal_state *self = state;
    if (self->header_reader != NULL)
        zlib_decoder.release(self->header_reader);
    free(self);
}

/* ISA-L 2.30 cannot be asked for its version, so this is the one that it was built with. */
static void describe_library(buffer *out) {
    zlib_decoder.describe_library(out);
    buffer_printf(out, ", ISA-L %d.%d.%d", ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION);
}

const decoder isal_decoder = {step, release, describe_library};

#endif
