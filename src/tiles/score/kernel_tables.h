/* Building a kernel's tables from a scorer's tiles. What does not fit in them is deferred. */
#pragma once

#include "tiles/score/scorer.h"

/* `tables` starts as zeros. Returns false if memory ran out. */
bool kernel_tables_build(kernel_tables *tables, const tilesift_scorer *scorer);
void kernel_tables_free(kernel_tables *tables);
