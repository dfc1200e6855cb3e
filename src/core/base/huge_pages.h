/* Large tables on huge pages, which take far fewer page faults and misses of the TLB. */
#pragma once

#include <stdint.h>
#include <sys/mman.h>

enum { SMALL_PAGE = 4 << 10, HUGE_PAGE = 2 << 20 };

/* Applies to the whole huge pages within the memory. It is only advice, so failure does not matter. */
static inline void huge_pages_advise(void *memory, size_t size) {
    size_t gap = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= gap + HUGE_PAGE)
        (void)madvise((char *)memory + gap, (size - gap) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
