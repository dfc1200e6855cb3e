/* Showing a game through the public interface. */
#include "game/views/views.h"

#include "game/play/game.h"
#include "io/codecs/sink.h"

tilesift_status game_hand_over_text(bool written, buffer *content, char **description,
                                    tilesift_error *error) {
    buffer_append_byte(content, '\0');
    written = written && buffer_check(content, error);
    if (!written)
        buffer_free(content);
    *description = content->data;
    return error_status(written, error);
}

tilesift_status tilesift_game_describe(const tilesift_game *game, tilesift_game_form form, char **description,
                                       tilesift_error *error) {
    buffer content = {0};
    bool written = game_write(&game->state, form, &(monitor){0}, &content, error);
    return game_hand_over_text(written, &content, description, error);
}

tilesift_status tilesift_game_describe_move(const tilesift_game *game, size_t index, char **description,
                                            tilesift_error *error) {
    buffer content = {0};
    bool exists = index < tilesift_game_move_count(game) ||
                  error_argument(error, "the game has no move with the index %zu", index);
    if (exists)
        game_describe_turn(&game->state, &BUFFER_ITEMS(turn_record, &game->state.history)[index], &content);
    return game_hand_over_text(exists, &content, description, error);
}

tilesift_status tilesift_game_show(const tilesift_game *game, tilesift_game_form form, const char *output,
                                   tilesift_error *error) {
    buffer content = {0};
    return error_status(game_check_output(game, output, error) &&
                            game_write(&game->state, form, &(monitor){0}, &content, error) &&
                            sink_save_and_free(output, &content, error),
                        error);
}
