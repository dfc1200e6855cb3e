/* The record at the end of a zip archive. libarchive reads one of two joined archives without a word, and in
 * a stream it steps over a member whose header is damaged. This record shows both. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

/* The record, its comment and any padding lie within this many last bytes. */
enum { ZIP_END_MAX_SIZE = 128 << 10 };

/* `tail` ends an archive of `size` bytes, in which `entries` were met. Returns what is wrong, or NULL. */
const char *zip_end_find_fault(text tail, uint64_t size, uint64_t entries);
