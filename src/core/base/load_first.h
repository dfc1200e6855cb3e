/* Where speculative store bypass is disabled, as on most cloud machines, a load waits until the addresses of
 * all stores before it are known. A loop whose stores go where its loads say then runs one item at a time.
 * Hot loops therefore load for several items, and only then store. */
#pragma once

/* Keeps the compiler from mixing the two again. */
#define LOADS_END_HERE() __asm__ volatile("" : : : "memory")
