/* Writing a tile set, or the list of the built-in ones, through the public interface. */
#include "core/base/embedded.h"
#include "io/codecs/sink.h"
#include "tiles/sets/tile_set.h"
#include "tilesift/score.h"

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

tilesift_status tilesift_write_tiles(const char *tiles, const char *output, tilesift_error *error) {
    tile_set set;
    buffer content = {0};
    bool done = tiles == NULL ? list_sets(&set, &content, error)
                              : output_check_not_input(output, tile_set_file(tiles), error) &&
                                    tile_set_load(&set, tiles, error);
    if (done && tiles != NULL)
        tile_set_write(&set, &content);
    done = done && sink_save(output, OUTPUT_REPLACE, &content, error);
    buffer_free(&content);
    return error_status(done, error);
}
