/* A scratch file in TMPDIR. It has no name, so nothing is left of it however the process ends. */
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

/* Zeroed, it is empty, and the first append makes it. */
typedef struct {
    bool is_open;
    int descriptor;
    uint64_t size;
} spill_file;

bool spill_file_append(spill_file *self, text bytes, tilesift_error *error);
/* Reads exactly `size` bytes. */
bool spill_file_read(const spill_file *self, uint64_t offset, char *into, size_t size, tilesift_error *error);
/* For a file that another has written, through its descriptor. */
bool spill_file_find_size(spill_file *self, tilesift_error *error);
void spill_file_close(spill_file *self);

const char *spill_folder(void);
