#include "engine/summary/weights.h"

#include "core/base/byte_order.h"
#include "core/base/number.h"
#include "engine/summary/summary.h"

/* Reads one to eight digits as one word, with no branch on their number. */
static bool parse_short(text digits, uint64_t *number) {
    if (digits.size - 1 >= sizeof(uint64_t))
        return false;
    uint64_t word = (big_endian_word(digits.data) ^ EACH_BYTE('0')) >> (64 - 8 * digits.size);
    uint64_t pairs = (word >> 8 & 0x00FF00FF00FF00FF) * 10 + (word & 0x00FF00FF00FF00FF);
    uint64_t fours = (pairs >> 16 & 0x0000FFFF0000FFFF) * 100 + (pairs & 0x0000FFFF0000FFFF);
    *number = (fours >> 32) * 10000 + (fours & UINT32_MAX);
    return ((word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80)) == 0;
}

static bool refuse(text cell, tilesift_error *error) {
    text rest = cell;
    if (cell.size == 0)
        return error_set(
            error, TILESIFT_BAD_INPUT,
            "the weight is empty; write a whole number, 0 or more, or give --weight another field");
    if (number_take_digits(&rest).size == cell.size)
        return error_set(error, TILESIFT_BAD_INPUT,
                         "the weight %.*s is over 2^63 - 1; scale the field of --weight down",
                         TEXT_SHOWN(cell));
    return error_set(error, TILESIFT_BAD_INPUT,
                     "the weight '%.*s' is not a whole number, 0 or more; write it in digits alone, or give "
                     "--weight another field",
                     TEXT_SHOWN(cell));
}

bool weights_read(const entry_batch *batch, size_t field, uint64_t weights[restrict BATCH_ENTRIES],
                  size_t *bad_row, tilesift_error *error) {
    const text_spans *spans = &batch->fields[batch->field_slots[field]];
    for (size_t i = 0, count = batch->selected.count; i < count; i++) {
        text cell = entry_batch_text(batch, spans, batch->selected.rows[i]);
        if (!parse_short(cell, &weights[i]) && !number_parse(cell, SUMMARY_MAX_TOTAL, &weights[i])) {
            *bad_row = batch->selected.rows[i];
            return refuse(cell, error);
        }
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
