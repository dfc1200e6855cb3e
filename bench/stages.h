/* The stages of scoring one at a time, over the library's private C headers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tilesift/score.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stages stages;

/* Takes a copy of whole lines, few enough to stay in cache as a block does. NULL if that fails. */
stages *stages_new(const tilesift_scorer *scorer, const char *lines, size_t size);
void stages_free(stages *self);

/* Returns the number of lines. */
uint64_t stages_split(stages *self);
/* Runs the kernel alone. */
void stages_score(stages *self);
/* Whether its last verdicts are those of the general path, with few entries deferred. */
bool stages_scored_right(stages *self);
/* Returns the rows, which last until the next call. */
const char *stages_format(stages *self);

/* Unpacks a file as the pipeline does, and returns its size; 0 if that fails. */
uint64_t stages_decode(const char *path);

#ifdef __cplusplus
}
#endif
