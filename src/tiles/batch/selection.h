/* A selection vector: the rows of a batch that are still wanted. A filter narrows it, and no entry
 * is ever moved. */
#pragma once

#include "core/base/aligned.h"

#include <stdbool.h>

/* The arrays of a batch have room to spare, so that vector code need not stop at its last entry. */
enum { BATCH_ENTRIES = 2048, BATCH_CAPACITY = BATCH_ENTRIES + 192 };

typedef struct {
    LINE_ALIGNED uint16_t rows[BATCH_CAPACITY]; /* those beyond `count` are rows too, but mean nothing */
    size_t count;
    bool is_reordered; /* by a sort; otherwise the rows rise */
} selection;

void selection_of_all(selection *self, size_t count);
/* For a selection that is not empty. The ith row becomes the one that was rows[places[i]]. */
void selection_reorder(selection *self, const uint16_t *places);
/* Keeps rows[i] where passes[i]. */
void selection_narrow(selection *self, const bool *passes);
