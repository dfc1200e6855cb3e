/* The library's own general path, which takes one entry at a time, made callable from C++. It checks the
 * cases in languages that reference.hpp does not know. It shares the speller with them, so it is no
 * independent check. */
#pragma once

#include <stddef.h>

#include "tilesift/score.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The default report without its header, which the caller frees. NULL if memory ran out. */
char *general_path_report(const tilesift_scorer *scorer, const char *lines, size_t size);

#ifdef __cplusplus
}
#endif
