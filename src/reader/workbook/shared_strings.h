/* A workbook's distinct texts, by their numbers. The first 8 MiB stay in memory, and the rest are spooled. */
#pragma once

#include "io/files/spool.h"
#include "reader/workbook/string_list.h"

/* Zeroed, it is empty. */
typedef struct {
    size_t count;
    size_t size; /* of the texts, and four bytes for each */
    string_list first;
    spool later_bytes;
    spool later_places;
    buffer found;
} shared_strings;

bool shared_strings_add(shared_strings *self, text value, tilesift_error *error);
/* `index` is below the count. The text lasts until the next call. */
bool shared_strings_find(shared_strings *self, size_t index, text *value, tilesift_error *error);
void shared_strings_free(shared_strings *self);
