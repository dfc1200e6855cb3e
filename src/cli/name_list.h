/* Names separated by commas, as an array of strings. */
#pragma once

#include "core/base/buffer.h"

/* Zeroed, it is empty. */
typedef struct {
    const char **names;
    size_t count;
    buffer characters;
    buffer pointers;
} name_list;

/* NULL has no names. */
bool name_list_parse(name_list *self, const char *typed, tilesift_error *error);
void name_list_free(name_list *self);
