/* Tables for the vector primitives, held in every form that some instruction set needs. */
#pragma once

#include <stdint.h>

enum { TABLE_ROW = 16, TABLE_ROWS = 8, TABLE_SIZE = TABLE_ROW * TABLE_ROWS };

/* Maps a byte below 128 to a value, and the others to 0. */
typedef struct {
    uint8_t plain[256];
    /* Each row XORed with the one before it. A 16-byte shuffle gives 0 for a negative index, so the XOR of
     * the shuffles of index, index - 16, index - 32, ... is the plain value, with no blends. */
    uint8_t chained[TABLE_SIZE];
} byte_table;

/* Call after filling `plain`. */
void byte_table_finish(byte_table *self);

/* For each set of eight lanes to keep, the shuffle that moves them to the front. */
typedef struct {
    uint8_t lanes[256][8];
} compress_table;

void compress_table_init(compress_table *self);
