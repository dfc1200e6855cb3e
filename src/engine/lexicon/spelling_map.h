/* A map from spellings to small values. Each length has a hash table of its own, so a slot holds just the
 * tiles and the value, and threads can fill different lengths at once. A spelling that was never added has a
 * value of zeros. */
#pragma once

#include "tiles/batch/entry_batch.h"

enum { SPELLINGS_AT_ONCE = 256, MAX_MAP_VALUE = 64 };

typedef struct {
    uint8_t *slots;
    size_t slot_count;
    size_t slot_size;
} spelling_table;

/* Zeroed, it is empty. */
typedef struct {
    spelling_table by_length[MAX_WORD_LENGTH + 1];
} spelling_map;

/* Call once for a length, before adding to it. It never grows past `most` spellings. */
bool spelling_map_reserve(spelling_map *self, size_t length, size_t most, size_t value_size,
                          tilesift_error *error);
/* The bytes that this takes. */
size_t spelling_table_size(size_t length, size_t most, size_t value_size);
void spelling_map_free(spelling_map *self);

/* Both point values[i] at the value of spellings[i], which is not aligned. They take up to SPELLINGS_AT_ONCE,
 * and read 16 bytes from the start of each. */
void spelling_map_add(spelling_map *self, const text *spellings, size_t count, uint8_t **values);
void spelling_map_find(const spelling_map *self, const text *spellings, size_t count, const uint8_t **values);
/* The same for a batch's selected rows from place `first` on. Returns how many it has taken. */
size_t spelling_map_find_rows(const spelling_map *self, const entry_batch *batch, size_t first,
                              const uint8_t **values);
