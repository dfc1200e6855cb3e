#include "engine/summary/weights.h"

#include "core/base/number.h"
#include "engine/summary/summary.h"

static bool parse(text cell, decimal_mark mark, uint64_t *weight) {
    numeral number;
    return short_digits_parse(cell, weight) ||
           (numeral_parse(cell, mark, &number) && !number.negative && !numeral_has_fraction(&number) &&
            numeral_whole_part(&number, weight));
}

bool weights_read(const column *field, entry_batch *batch, field_space *space,
                  uint64_t weights[restrict BATCH_ENTRIES], row_fault *fault) {
    for (size_t first = 0; first < batch->selected.count; first += WINDOW_ROWS) {
        row_window window = row_window_at(NULL, batch, first);
        if (!column_compute(field, window, &space->values, &space->text))
            return false;
        size_t i = 0;
        while (i < window.count && parse(cell_at(&space->text, i), space->values.mark, &weights[first + i]))
            i++;
        if (i < window.count)
            field_refuse_weight(field, cell_at(&space->text, i), space->values.mark,
                                row_fault_at(fault, batch, first + i));
    }
    return true;
}

static void add_times(weighted_totals *self, weighted_totals more, uint64_t times) {
    self->is_too_high |= more.is_too_high || !summary_total_add(&self->entries, more.entries, times) ||
                         !summary_total_add(&self->points, more.points, times) ||
                         !summary_total_add(&self->tiles, more.tiles, times);
}

static weighted_totals totals_of(verdict result) {
    return (weighted_totals){1, result.score, result.length & -(uint64_t)verdict_is_ok(result), false};
}

void weighted_totals_add_batch(weighted_totals *self, const entry_batch *batch, const uint64_t *weights) {
    _Static_assert(BATCH_ENTRIES <= 1 << 11, "see SAFE_BITS");
    /* With 11 bits for the rows and 16 for a score, a batch of such weights needs only one check. */
    enum { SAFE_BITS = 64 - 11 - 16 };
    verdict spare[BATCH_ENTRIES];
    const verdict *verdicts = entry_batch_selected_verdicts(batch, spare);
    size_t count = batch->selected.count;
    weighted_totals sums = {0};
    uint64_t all_weights = 0;
    for (size_t i = 0; i < count; i++) {
        all_weights |= weights[i];
        sums.entries += weights[i];
        sums.points += weights[i] * totals_of(verdicts[i]).points;
        sums.tiles += weights[i] * totals_of(verdicts[i]).tiles;
    }
    if (all_weights >> SAFE_BITS == 0)
        add_times(self, sums, 1);
    else
        for (size_t i = 0; i < count; i++)
            add_times(self, totals_of(verdicts[i]), weights[i]);
}

void weighted_totals_add(weighted_totals *self, weighted_totals more) {
    add_times(self, more, 1);
}
