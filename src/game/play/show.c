/* Showing a game through the public interface. */
#include "game/views/views.h"

#include "game/play/game.h"
#include "io/codecs/sink.h"

tilesift_status tilesift_game_describe(const tilesift_game *game, tilesift_game_form form, char **description,
                                       tilesift_error *error) {
    buffer content = {0};
    bool written = game_write(&game->state, form, &(monitor){0}, &content, error);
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
                            game_write(&game->state, form, &(monitor){0}, &content, error) &&
                            sink_save_and_free(output, &content, error),
                        error);
}
