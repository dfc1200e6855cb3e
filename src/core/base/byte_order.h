/* Eight bytes as one number, whatever the CPU's byte order. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t byte_order_swap_unless(int order, uint64_t word) {
    return __BYTE_ORDER__ == order ? word : __builtin_bswap64(word);
}

/* The first byte is the lowest, so that shifts take the bytes in order. */
static inline uint64_t little_endian_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return byte_order_swap_unless(__ORDER_LITTLE_ENDIAN__, word);
}

/* The first byte is the highest, so that the numbers compare as the bytes do. */
static inline uint64_t big_endian_word(const void *bytes) {
    return __builtin_bswap64(little_endian_word(bytes));
}

static inline void big_endian_store(void *bytes, uint64_t word) {
    word = byte_order_swap_unless(__ORDER_BIG_ENDIAN__, word);
    memcpy(bytes, &word, sizeof word);
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))
