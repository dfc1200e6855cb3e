/* Building a kernel's tables from a scorer's tiles. What does not fit in them is deferred. */
#pragma once

#include "score/scorer.h"

/* `tables` starts as zeros. Returns false if memory ran out. */
bool kernel_tables_build(kernel_tables *tables, const tilesift_scorer *scorer);
void kernel_tables_free(kernel_tables *tables);

/* Whether no entry that the kernel settles can hold this character. */
static inline bool kernel_tables_defer(const kernel_tables *tables, char byte) {
    return byte > 0 && tables->ascii.single.plain[(uint8_t)byte] == CODE_DEFER;
}
