/* A stable sort of as many rows as suit a cache. It makes a run from a block, and also merges runs. */
#pragma once

#include "core/base/buffer.h"

/* Eight bytes can be read after a key, and CELL_PADDING after the rows. */
typedef struct {
    const char *key;
    const char *rows; /* one, or several that have this key */
    uint32_t key_size;
    uint32_t rows_size;
} sort_record;

/* One thread's. Zeroed, it is empty. */
typedef struct {
    buffer records; /* sort_record */
    buffer heads;   /* uint64_t: the first eight bytes of each key, which most comparisons need alone */
    buffer order;   /* uint64_t; the result */
    uint64_t place_mask;
    buffer spare;
    buffer counts;
} record_sorter;

/* Adds records while their keys are in cache. If memory runs out, sorting fails. */
void record_sorter_add(record_sorter *self, const sort_record *records, size_t count);
bool record_sorter_sort(record_sorter *self, tilesift_error *error);
void record_sorter_free(record_sorter *self);

static inline void record_sorter_clear(record_sorter *self) {
    self->records.size = self->heads.size = 0;
}

static inline size_t record_sorter_count(const record_sorter *self) {
    return BUFFER_COUNT(sort_record, &self->records);
}

/* Once they are sorted. */
static inline const sort_record *record_sorter_at(const record_sorter *self, size_t rank) {
    return &BUFFER_ITEMS(sort_record,
                         &self->records)[BUFFER_ITEMS(uint64_t, &self->order)[rank] & self->place_mask];
}
