/* 64-bit FNV-1a. Stored summaries and games hold its values, so it must never change. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

#define HASH_START 0xCBF29CE484222325U

static inline uint64_t hash_add(uint64_t hash, text bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * 0x100000001B3U;
    return hash;
}

/* Spreads every bit over all the others, for an index into a table. It is SplitMix64's last step. */
static inline uint64_t hash_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}
