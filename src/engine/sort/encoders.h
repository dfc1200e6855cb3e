/* From the values of one column to its part of the sort keys. Part of sort_keys.c.
 *
 * A descending value has its bytes inverted. Either way, no value's first byte is NO_VALUE, so rows without
 * one come last in both directions. */
#pragma once

#include "engine/columns/column.h"

enum { NO_VALUE = 0xFF, KEY_SLOT = 16 };

/* A number's first byte is 1 more than it, or SMALL_LIMIT plus the number of bytes that follow. */
enum { SMALL_LIMIT = 240, HUGE_NUMBER = SMALL_LIMIT + sizeof(uint64_t) + 1 };

/* The first two fill values->text. `slots` has KEY_SLOT bytes for each value and one more. */
typedef struct {
    /* Leaves those that are NUMBER_HUGE to the caller, and returns whether there may be any. */
    bool (*numbers)(bool descending, column_values *values, size_t count, uint8_t *slots);
    /* Returns false if memory ran out. */
    bool (*tiles)(const tile_set *set, bool descending, column_values *values, size_t count, uint8_t *slots);
    /* Says which numbers are among the `span` from `lowest` on. */
    void (*test_numbers)(const uint64_t *numbers, size_t count, uint64_t lowest, uint64_t span, bool *passes);
} key_encoder;

ISA_DECLARE(key_encoder, key_encoder);
