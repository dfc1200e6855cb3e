/* Keys whose plain byte order is the order of a sorted report. */
#pragma once

#include "report/ranking.h"

/* A key of under eight bytes is never the start of another, once padded with zeros. */
void sort_key_append(sort_order order, entry_view *entry, buffer *key);

/* The first eight bytes as a number, padded with zeros. */
static inline uint64_t sort_key_prefix(text key) {
    uint64_t prefix = 0;
    for (size_t i = 0; i < sizeof prefix; i++)
        prefix = prefix << 8 | (i < key.size ? (uint8_t)key.data[i] : 0U);
    return prefix;
}

/* An entry with a lower score or length than this cannot come before the prefix `cutoff`. */
verdict sort_key_least_to_pass(sort_order order, uint64_t cutoff);
