#include "simd/tables.h"

void byte_table_finish(byte_table *self) {
    for (int i = 0; i < TABLE_SIZE; i++)
        self->chained[i] = self->plain[i] ^ (i < TABLE_ROW ? 0 : self->plain[i - TABLE_ROW]);
}

void compress_table_init(compress_table *self) {
    *self = (compress_table){0};
    for (unsigned keep = 0; keep < 256; keep++)
        for (uint8_t lane = 0, kept = 0; lane < 8; lane++)
            if (keep >> lane & 1)
                self->lanes[keep][kept++] = lane;
}
