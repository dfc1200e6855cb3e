#include "core/simd/vector.h"
#include "engine/select/vector_filters.h"

static int32_t capped(uint64_t bound) {
    return (int32_t)MIN(bound, INT32_MAX);
}

static void test(const verdict_limits *limits, const entry_batch *batch, bool *restrict passes) {
    verdict spare[BATCH_ENTRIES];
    const verdict *verdicts = entry_batch_selected_verdicts(batch, spare);
    const int32_t scores[] = {capped(limits->scores.low), capped(limits->scores.high)};
    const int32_t lengths[] = {capped(limits->lengths.low), capped(limits->lengths.high)};
    unsigned outcomes = limits->outcomes;
    size_t count = batch->selected.count;
    uint32_t any_capped = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t whole = verdict_bits(&verdicts[i]);
        int32_t score = (int32_t)bits_score(whole);
        int32_t length = (int32_t)bits_length(whole);
        passes[i] = (outcomes >> MIN(bits_outcome(whole), OUTCOME_OK) & 1) & (score >= scores[0]) &
                    (score <= scores[1]) & (length >= lengths[0]) & (length <= lengths[1]);
        any_capped |= length == UINT8_MAX;
    }
    for (size_t i = 0; any_capped && i < count; i++)
        if (verdicts[i].length == UINT8_MAX)
            passes[i] = (outcomes >> OUTCOME_TOO_LONG & 1) &&
                        range_holds(limits->lengths, entry_batch_length(batch, batch->selected.rows[i]));
}

const verdict_filter VECTOR_SYMBOL(verdict_filter) = {test};
