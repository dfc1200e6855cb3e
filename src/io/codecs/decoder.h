/* What a compression format's decoder looks like from outside, and the decoders that there are. */
#pragma once

#include "core/base/buffer.h"

#define DECODER_REMEDY "copy or download the file again"

/* A step moves `input` and `output` past what it took and gave. It must take or give something, unless
 * `input` is empty and it holds nothing back. Both sizes fit in 32 bits. */
typedef struct {
    text input;
    char *output;
    size_t output_room;
    bool unfinished; /* inside a frame or member; if not, the step starts one */
} decoder_stream;

typedef struct {
    /* *state starts as NULL. An error about the content has status TILESIFT_BAD_INPUT and no place. */
    bool (*step)(void **state, decoder_stream *stream, tilesift_error *error);
    /* `state` is not NULL. */
    void (*release)(void *state);
    /* "libzstd 1.5.4" */
    void (*describe_library)(buffer *out);
} decoder;

extern const decoder zstd_decoder;
extern const decoder zlib_decoder;
#ifdef TILESIFT_WITH_ISAL
extern const decoder isal_decoder;
#endif

/* A step of zlib_decoder that goes no further than the end of a member's header, and gives no output. */
bool zlib_decoder_read_header(void **state, decoder_stream *stream, bool *whole, tilesift_error *error);

static inline void decoder_stream_advance(decoder_stream *self, size_t taken, size_t given) {
    self->input = text_from(self->input, taken);
    self->output += given;
    self->output_room -= given;
}

static inline bool decoder_report_damage(const char *format_name, const char *cause, tilesift_error *error) {
    return error_set(error, TILESIFT_BAD_INPUT, "the %s stream is damaged (%s); " DECODER_REMEDY, format_name,
                     cause);
}
