/* tilesift tiles */

#include "cli/shared_options.h"
#include "core/base/embedded.h"
#include "io/codecs/sink.h"
#include "tiles/sets/tile_set.h"

static bool list_sets(tile_set *set, buffer *out, tilesift_error *error) {
    for (const char *const *name = embedded_tilesets_names; *name != NULL; name++) {
        if (!tile_set_load(set, *name, error))
            return false;
        buffer_printf(out, "%-20s%3zu tiles, %u of them blank  ", *name, tile_set_total(set), set->blanks);
        for (size_t id = 0; id < set->size; id++)
            tile_set_append_tile(set, (tile_id)id, false, out);
        buffer_append_byte(out, '\n');
    }
    return true;
}

static bool run(arguments *given, tilesift_error *error) {
    const char *name = given->operand_count > 0 ? given->operands[0] : NULL;
    tile_set set;
    buffer content = {0};
    bool done = name == NULL ? list_sets(&set, &content, error)
                             : output_check_not_input(output_path(given), tile_set_file(name), error) &&
                                   tile_set_load(&set, name, error);
    if (done && name != NULL)
        tile_set_write(&set, &content);
    done = done && sink_save(output_path(given), OUTPUT_REPLACE, &content, error);
    buffer_free(&content);
    return done;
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
