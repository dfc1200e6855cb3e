/* Decoding zstd frames. */
#include <zstd.h>
#include <zstd_errors.h>

#include "io/codecs/decoder.h"

static bool report_failure(size_t result, tilesift_error *error) {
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
        return decoder_report_damage("zstd", ZSTD_getErrorName(result), error);
    }
}

static bool start_frame(void **state, tilesift_error *error) {
    if (*state != NULL) {
        ZSTD_DCtx_reset(*state, ZSTD_reset_session_only);
        return true;
    }
    *state = ZSTD_createDCtx();
    if (*state == NULL)
        return error_memory(error);
    ZSTD_DCtx_setParameter(*state, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return true;
}

static bool step(void **state, decoder_stream *stream, tilesift_error *error) {
    if (!stream->unfinished && !start_frame(state, error))
        return false;
    ZSTD_inBuffer from = {stream->input.data, stream->input.size, 0};
    ZSTD_outBuffer to = {stream->output, stream->output_room, 0};
    size_t result = ZSTD_decompressStream(*state, &to, &from);
    if (ZSTD_isError(result))
        return report_failure(result, error);
    decoder_stream_advance(stream, from.pos, to.pos);
    stream->unfinished = result != 0;
    return true;
}

static void release(void *state) {
    ZSTD_freeDCtx(state);
}

static void describe_library(buffer *out) {
    buffer_printf(out, "libzstd %s", ZSTD_versionString());
}

const decoder zstd_decoder = {step, release, describe_library};
