/* tilesift pack */
#include <unistd.h>

#include "cli/shared_options.h"

static bool run(arguments *given, tilesift_error *error) {
    if (given->output == NULL || (strcmp(given->output, "-") == 0 && isatty(STDOUT_FILENO)))
        return error_argument(error, "pack writes a compressed file; name it with -o FILE.zst");
    return tilesift_pack(given->operands[0], given->output, &given->run, error) == TILESIFT_OK;
}

const command pack_command = {
    .name = "pack",
    .summary = "compress a list so that threads and shards can decode its parts apart",
    .examples = {{"tilesift pack words.txt -o packed.zst",
                  "Pack a list. `zstd -d` gives back the same bytes."}},
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&general_options},
    .is_cancellable = true,
    .run = run,
};
