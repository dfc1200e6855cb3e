#include "cli/game_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "io/codecs/sink.h"

bool game_file_watch(game_file *self, const char *path, tilesift_error *error) {
    self->path = path;
    return stat(path, &self->seen) == 0 || error_system(error, path, "open");
}

/* Saving replaces the file, so another inode or time means that someone else has saved it. */
static bool has_changed(const game_file *self) {
    struct stat now;
    return stat(self->path, &now) == 0 &&
           (now.st_ino != self->seen.st_ino || now.st_size != self->seen.st_size ||
            now.st_mtim.tv_sec != self->seen.st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != self->seen.st_mtim.tv_nsec);
}

bool game_file_announce_and_save(game_file *self, const tilesift_game *game, const buffer *news,
                                 tilesift_error *error) {
    /* Savers take turns, so that the second sees the change. Without locks, there is only the check. */
    int lock = open(self->path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (lock >= 0)
        (void)flock(lock, LOCK_EX);
    bool saved = (!has_changed(self) ||
                  error_input(error, self->path, 0,
                              "the game was changed elsewhere, so this move is not saved; open it again")) &&
                 output_check_writable(self->path, OUTPUT_REPLACE, error) &&
                 sink_save("-", OUTPUT_REPLACE, news, error) &&
                 tilesift_game_save(game, self->path, true, error) == TILESIFT_OK;
    if (saved)
        (void)stat(self->path, &self->seen);
    if (lock >= 0)
        close(lock);
    return saved;
}
