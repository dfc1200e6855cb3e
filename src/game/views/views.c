#include "game/views/views.h"

bool game_write(const game_state *self, tilesift_game_form form, const monitor *watcher, buffer *out,
                tilesift_error *error) {
    if (form == TILESIFT_GAME_JSON)
        game_write_json(self, out);
    else if (form == TILESIFT_GAME_GCG)
        game_write_gcg(self, watcher, out);
    else if (form == TILESIFT_GAME_SVG || form == TILESIFT_GAME_SVG_HIDING_RACKS)
        game_write_svg(self, form == TILESIFT_GAME_SVG_HIDING_RACKS, out);
    else if (form == TILESIFT_GAME_TEXT || form == TILESIFT_GAME_COLOURED_TEXT)
        game_write_text(self, form == TILESIFT_GAME_COLOURED_TEXT, out);
    else
        return error_argument(error, "there is no form %d to show a game in", (int)form);
    return true;
}
