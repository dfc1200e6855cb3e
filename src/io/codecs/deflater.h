/* Deflate at its fastest: by ISA-L if the build has that, and else by zlib. */
#pragma once

#include "core/base/buffer.h"

typedef struct deflater deflater;

/* As compressor_deflate. It makes *state if that is NULL, and fails only for lack of memory. */
bool deflater_append(deflater **state, text bytes, buffer *out, uint32_t *checksum);
void deflater_free(deflater *self);
