/* The vector passes that count the letters of a batch's selected rows. `weights` has one for each, or is
 * NULL. */
#pragma once

#include "tiles/score/kernel.h"

typedef struct {
    /* Counts the bad_char entries that are ASCII up to their first such character, by that character. Lists
     * the places in the selection of the others, and returns how many. `others` has room for BATCH_CAPACITY.
     */
    size_t (*count_bad_ascii)(const kernel_tables *tables, const entry_batch *batch, const uint64_t *weights,
                              uint64_t counts[TABLE_SIZE], uint32_t *others);
    /* Adds the tiles of the entries that are ok to `uses`, which goes by a tile as a key has it. */
    void (*count_tiles)(const entry_batch *batch, const uint64_t *weights, size_t set_size, uint64_t *uses);
} letter_counter;

ISA_DECLARE(letter_counter, letter_counter);
