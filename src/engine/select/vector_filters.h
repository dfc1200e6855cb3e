/* The filters on verdicts and on text, which run on vectors. Each says in passes[i] whether the ith selected
 * row stays. */
#pragma once

#include "core/base/number.h"
#include "core/simd/isa.h"
#include "tiles/batch/entry_batch.h"

typedef struct {
    unsigned outcomes; /* a bit for each, up to OUTCOME_OK, which stands for any number of blanks */
    range scores;
    range lengths;
} verdict_limits;

/* --only, --score and --length */
typedef struct {
    void (*test)(const verdict_limits *limits, const entry_batch *batch, bool *passes);
} verdict_filter;

ISA_DECLARE(verdict_filter, verdict_filter);
