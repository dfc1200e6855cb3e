/* libFuzzer's entry point. TILESIFT_FUZZ_TARGET names the parser. */
#include <stdint.h>
#include <stdlib.h>

#include "support/fuzz_targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("TILESIFT_FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name != NULL && target->name != NULL; target++) {
        if (strcmp(target->name, name) == 0) {
            target->run((text){(const char *)data, size});
            return 0;
        }
    }
    abort();
}
