/* A fingerprint of a table's header, by which it is known again where files were joined. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

/* Zeroed, no row matches it. */
typedef struct {
    uint64_t in_order;
    uint64_t in_any_order;
    size_t headings;
    char longest[16]; /* the start of that heading, which any such row holds */
    size_t longest_size;
} header_hash;

header_hash header_hash_of(text record, char separator);
