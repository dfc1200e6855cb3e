/* --memory. */
#pragma once

#include "core/base/error.h"

/* Gives it in bytes. Without `typed`, it is a quarter of what the machine or the cgroup has. */
bool sort_memory_choose(const char *typed, size_t *memory, tilesift_error *error);
