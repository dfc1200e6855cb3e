/* tilesift tiles */

#include "cli/shared_options.h"
#include "core/base/embedded.h"

static bool run(arguments *given, tilesift_error *error) {
    return tilesift_write_tiles(given->operand_count > 0 ? given->operands[0] : NULL, output_path(given),
                                error) == TILESIFT_OK;
}

const command tiles_command = {
    .name = "tiles",
    .summary = "list the built-in tile sets, or print one as a file to edit",
    .examples =
        {
            {"tilesift tiles", "List the sets."},
            {"tilesift tiles spanish -o my-tiles.csv", "Start a set of your own, for --tiles my-tiles.csv."},
        },
    .operands = "[NAME|FILE]",
    .operand_choices = embedded_tilesets_names,
    .max_operands = 1,
    .groups = {&general_options},
    .run = run,
};
