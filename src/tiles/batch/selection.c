#include "tiles/batch/selection.h"

#include "core/base/byte_order.h"
#include "core/base/load_first.h"

void selection_of_all(selection *self, size_t count) {
    /* A full selection was never narrowed, so its rows can serve again. */
    bool is_intact = self->count == BATCH_ENTRIES && !self->is_reordered;
    for (uint16_t row = 0; !is_intact && row < BATCH_ENTRIES; row++)
        self->rows[row] = row;
    self->count = count;
    self->is_reordered = false;
}

void selection_reorder(selection *self, const uint16_t *places) {
    uint16_t rows[BATCH_ENTRIES];
    size_t count = self->count;
    if (self->rows[count - 1] == count - 1 && !self->is_reordered) {
        memcpy(self->rows, places, count * sizeof *places);
    } else {
        memcpy(rows, self->rows, count * sizeof *rows);
        for (size_t i = 0; i < count; i++)
            self->rows[i] = rows[places[i]];
    }
    self->is_reordered = true;
}

/* For rows with no gaps, as the first filter gets them. The places that pass among four come from a table. */
static size_t narrow_dense(uint16_t *rows, const bool *passes, size_t count) {
    static const uint16_t places[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                           {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                           {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const uint64_t each_row = 0x0001000100010001;
    size_t kept = 0;
    for (size_t done = 0; done < count; done += 8) {
        uint64_t passing = little_endian_word(passes + done);
        /* Multiplications gather the eight bools as bits, and count them. */
        uint64_t bits = passing * 0x0102040810204080 >> 56;
        uint64_t running_counts = passing * EACH_BYTE(1);
        uint64_t halves[2];
        memcpy(&halves[0], places[bits % 16], sizeof *halves);
        memcpy(&halves[1], places[bits / 16], sizeof *halves);
        halves[0] += done * each_row;
        halves[1] += (done + 4) * each_row;
        memcpy(rows + kept, &halves[0], sizeof *halves);
        memcpy(rows + kept + (uint8_t)(running_counts >> 24), &halves[1], sizeof *halves);
        kept += running_counts >> 56;
    }
    return kept;
}

void selection_narrow(selection *self, const bool *passes) {
    enum { TOGETHER = sizeof(uint64_t) };
    uint16_t *to = self->rows;
    size_t done = 0;
    if (self->count >= TOGETHER && self->rows[self->count - 1] == self->count - 1 && !self->is_reordered) {
        done = self->count - self->count % TOGETHER;
        to += narrow_dense(self->rows, passes, done);
    }
    for (size_t count = self->count; done + TOGETHER <= count; done += TOGETHER) {
        uint64_t passing = little_endian_word(passes + done);
        if (passing == 0)
            continue;
        uint16_t rows[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++)
            rows[i] = self->rows[done + i];
        LOADS_END_HERE();
#pragma GCC unroll 8
        for (size_t i = 0; i < TOGETHER; i++, passing >>= 8) {
            *to = rows[i];
            to += (uint8_t)passing;
        }
    }
    for (; done < self->count; done++) {
        *to = self->rows[done];
        to += passes[done];
    }
    self->count = (size_t)(to - self->rows);
}
