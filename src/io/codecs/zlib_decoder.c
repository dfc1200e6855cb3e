/* Decoding gzip members with zlib. */
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "io/codecs/decoder.h"

enum { GZIP_WINDOW_AND_WRAPPER = 15 + 16, DATA_TYPE_BEFORE_BLOCK = 128 };

static bool start_member(void **state, tilesift_error *error) {
    if (*state != NULL)
        return inflateReset(*state) == Z_OK || error_memory(error);
    *state = calloc(1, sizeof(z_stream));
    return (*state != NULL && inflateInit2(*state, GZIP_WINDOW_AND_WRAPPER) == Z_OK) || error_memory(error);
}

static bool run_inflate(void **state, decoder_stream *stream, int flush, tilesift_error *error) {
    if (!stream->unfinished && !start_member(state, error))
        return false;
    z_stream *zlib = *state;
    zlib->next_in = (const Bytef *)stream->input.data;
    zlib->avail_in = (uInt)stream->input.size;
    zlib->next_out = (Bytef *)stream->output;
    zlib->avail_out = (uInt)stream->output_room;
    int result = inflate(zlib, flush);
    if (result == Z_MEM_ERROR)
        return error_memory(error);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
        return decoder_report_damage("gzip", zlib->msg ? zlib->msg : "unknown fault", error);
    decoder_stream_advance(stream, stream->input.size - zlib->avail_in,
                           stream->output_room - zlib->avail_out);
    stream->unfinished = result != Z_STREAM_END;
    return true;
}

bool zlib_decoder_read_header(void **state, decoder_stream *stream, bool *whole, tilesift_error *error) {
    if (!run_inflate(state, stream, Z_BLOCK, error))
        return false;
    *whole = (((const z_stream *)*state)->data_type & DATA_TYPE_BEFORE_BLOCK) != 0;
    return true;
}

static bool step(void **state, decoder_stream *stream, tilesift_error *error) {
    return run_inflate(state, stream, Z_NO_FLUSH, error);
}

static void release(void *state) {
    inflateEnd(state);
    free(state);
}

static void describe_library(buffer *out) {
    buffer_printf(out, "zlib %s", zlibVersion());
}

const decoder zlib_decoder = {step, release, describe_library};
