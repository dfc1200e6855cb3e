/* Taking over a caller's options struct, which an older release may have made smaller. */
#pragma once

#include "core/base/error.h"

/* Copies `given` over the defaults in `options`, which has `size` bytes. NULL keeps the defaults. */
bool options_adopt(void *options, size_t size, const void *given, tilesift_error *error);
