/* The vector pass that finds where JSON may be cut without parsing it. */
#pragma once

#include "core/base/text.h"
#include "core/simd/isa.h"

typedef struct {
    /* For text that starts between the items of a container: its size up to the last of that container's
     * commas, with that comma. It is 0 if there is none, or if the container ends. */
    size_t (*whole_items)(text json);
} item_cutter;

ISA_DECLARE(item_cutter, item_cutter);
