/* One function for each parser. libFuzzer drives them, and a test replays their seeds and findings. */
#pragma once

#include "core/base/text.h"

typedef struct {
    const char *name;
    /* Returns whether the input was accepted, and aborts if a property does not hold. */
    bool (*run)(text input);
} fuzz_target;

/* Ends in one with no name. */
extern const fuzz_target fuzz_targets[];
