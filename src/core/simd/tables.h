/* Tables for the vector primitives, held in every form that some instruction set needs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TABLE_ROW = 16, TABLE_ROWS = 8, TABLE_SIZE = TABLE_ROW * TABLE_ROWS };

enum { TABLE_MAX_STEPS = 16, TABLE_TOO_MANY_STEPS };

/* Indexes above `after` gain `rise`. Both are repeated to fill a vector. */
typedef struct {
    _Alignas(TABLE_ROW) uint8_t after[TABLE_ROW];
    uint8_t rise[TABLE_ROW];
} table_step_rule;

/* Maps a byte below 128 to a value, and the others to 0. */
typedef struct {
    uint8_t plain[256];
    /* Each row XORed with the one before it. A 16-byte shuffle gives 0 for a negative index, so the XOR of
     * the shuffles of index, index - 16, index - 32, ... is the plain value, with no blends. */
    uint8_t chained[TABLE_SIZE];
    /* Where the value changes, for CPUs with no shuffle. */
    unsigned step_count;
    table_step_rule steps[TABLE_MAX_STEPS];
} byte_table;

/* Call after filling `plain`. No index from `used` to 127 will be looked up. */
void byte_table_finish(byte_table *self, unsigned used);

/* A CPU with no shuffle reads the next two kinds of table for two bytes at a time. Only the portable
 * primitives do that, so `pairs` is NULL until it is asked for. */

/* A table for running text. */
typedef struct {
    byte_table single;
    uint16_t *pairs;
} text_table;

/* Two tables with one index. */
typedef struct {
    byte_table first;
    byte_table second;
    uint32_t *pairs; /* in memory, both values of one index and then of the other */
} twin_table;

/* Call after filling the `plain` tables. They return false if memory ran out. The caller frees `pairs`. */
bool text_table_add_pairs(text_table *self);
/* Only the first row counts if `one_row`, and it answers for every row. */
bool twin_table_add_pairs(twin_table *self, bool one_row);

/* For each set of eight lanes to keep, the shuffle that moves them to the front. */
typedef struct {
    uint8_t lanes[256][8];
} compress_table;

void compress_table_init(compress_table *self);

#define PLACES_TOO_MANY UINT32_MAX

typedef struct {
    /* For 16 bits, the places of those that are set, as the first of four bytes in memory; or
     * PLACES_TOO_MANY. */
    uint32_t first_four[UINT16_MAX + 1];
    uint8_t lanes[64]; /* 0 to 63 */
} place_table;

/* The one table, which is filled on first use and then never changes. */
const place_table *place_table_get(void);
