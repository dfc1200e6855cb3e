/* The options that filter by tiles alone, made into tile filters. */
#pragma once

#include "engine/lexicon/load.h"
#include "engine/select/tile_filter.h"
#include "tilesift/batch.h"

/* Zeroed, it passes everything. */
typedef struct {
    buffer filters; /* tile_filter */
} tile_filters;

/* Checks the options, whose arrays are not NULL. It reads no list yet. */
bool tile_filters_init(tile_filters *self, const speller *tiles, const tilesift_batch_options *options,
                       tilesift_error *error);
bool tile_filters_add_stems(tile_filters *self, const load_plan *plan, const char *path,
                            tilesift_error *error);
void tile_filters_free(tile_filters *self);

void tile_filters_apply(const tile_filters *self, isa which, entry_batch *batch);
