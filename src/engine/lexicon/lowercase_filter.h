/* --lowercase-only, which narrows both a run's entries and its lists. */
#pragma once

#include "core/simd/isa.h"
#include "tiles/batch/entry_batch.h"

typedef struct {
    /* `passes` has a place for each selected row, and room for BATCH_CAPACITY. */
    void (*test)(const entry_batch *batch, bool *passes);
} lowercase_filter;

ISA_DECLARE(lowercase_filter, lowercase_filter);
