/* Memory for the arrays that vector code works on. A load or store that spans two cache lines costs double.
 */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* For __builtin_prefetch. The second level of cache can have more misses under way than the first. */
enum { PREFETCH_TO_L2 = 2 };

#define LINE_ALIGNED _Alignas(CACHE_LINE)

/* As calloc, for a type with a LINE_ALIGNED member. */
static inline void *aligned_calloc(size_t count, size_t size) {
    /* aligned_alloc takes only whole lines. */
    size_t padded = (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    void *memory = count <= (SIZE_MAX - CACHE_LINE) / size ? aligned_alloc(CACHE_LINE, padded) : NULL;
    return memory != NULL ? memset(memory, 0, count * size) : NULL;
}

/* The number of bytes from `address` to the next start of a cache line. */
static inline size_t aligned_gap(const void *address) {
    return -(uintptr_t)address % CACHE_LINE;
}
