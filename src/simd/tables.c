#include "simd/tables.h"

#include <string.h>

static unsigned find_steps(byte_table *self, unsigned used) {
    unsigned count = 0;
    for (unsigned i = 0; i < used; i++) {
        uint8_t rise = (uint8_t)(self->plain[i] - (i > 0 ? self->plain[i - 1] : 0));
        if (rise == 0)
            continue;
        if (count == TABLE_MOST_STEPS)
            return TABLE_TOO_MANY_STEPS;
        memset(self->steps[count].after, (int)i - 1, TABLE_ROW);
        memset(self->steps[count++].rise, rise, TABLE_ROW);
    }
    return count;
}

void byte_table_finish(byte_table *self, unsigned used) {
    self->step_count = find_steps(self, used);
    for (int i = 0; i < TABLE_SIZE; i++)
        self->chained[i] = self->plain[i] ^ (i < TABLE_ROW ? 0 : self->plain[i - TABLE_ROW]);
}

void text_table_finish(text_table *self) {
    const uint8_t *plain = self->single.plain;
    byte_table_finish(&self->single, TABLE_SIZE);
    uint16_t *pair = self->pairs;
    for (unsigned high = 0; high <= UINT8_MAX; high++)
        for (unsigned low = 0; low <= UINT8_MAX; low++)
            *pair++ = (uint16_t)(plain[high] << 8 | plain[low]);
}

void compress_table_init(compress_table *self) {
    *self = (compress_table){0};
    for (unsigned keep = 0; keep < 256; keep++)
        for (uint8_t lane = 0, kept = 0; lane < 8; lane++)
            if (keep >> lane & 1)
                self->lanes[keep][kept++] = lane;
}
