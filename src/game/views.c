#include "game/views.h"

#include "codecs/sink.h"
#include "game/game.h"

static bool write_in_form(const game_state *state, tilesift_game_form form, buffer *out,
                          tilesift_error *error) {
    if (form == TILESIFT_GAME_JSON)
        game_write_json(state, out);
    else if (form == TILESIFT_GAME_GCG)
        game_write_gcg(state, out);
    else if (form == TILESIFT_GAME_SVG)
        game_write_svg(state, out);
    else if (form == TILESIFT_GAME_TEXT || form == TILESIFT_GAME_COLOURED_TEXT)
        game_write_text(state, form == TILESIFT_GAME_COLOURED_TEXT, out);
    else
        return error_argument(error, "there is no form %d to show a game in", (int)form);
    return true;
}

tilesift_status tilesift_game_describe(const tilesift_game *game, tilesift_game_form form, char **description,
                                       tilesift_error *error) {
    buffer content = {0};
    bool written = write_in_form(&game->state, form, &content, error);
    buffer_append_byte(&content, '\0');
    written = written && buffer_check(&content, error);
    if (!written)
        buffer_free(&content);
    *description = content.data;
    return error_status(written, error);
}

tilesift_status tilesift_game_show(const tilesift_game *game, tilesift_game_form form, const char *output,
                                   tilesift_error *error) {
    buffer content = {0};
    return error_status(game_check_output(game, output, error) &&
                            write_in_form(&game->state, form, &content, error) &&
                            sink_save_and_free(output, &content, error),
                        error);
}
