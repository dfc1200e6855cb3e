#include "io/files/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/hash.h"
#include "core/base/number.h"
#include "io/files/pipe.h"

bool input_check(const char *path, uint64_t *size, tilesift_error *error) {
    struct stat status;
    bool standard = path_is_standard(path);
    if (standard ? fstat(STDIN_FILENO, &status) != 0 : stat(path, &status) != 0 || access(path, R_OK) != 0)
        return error_system(error, input_name(path), "open");
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return error_system(error, input_name(path), "read");
    }
    *size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return true;
}

static bool names_standard_input(const char *path) {
    return text_is_among(text_of(path), "-|/dev/stdin|/dev/fd/0|/proc/self/fd/0");
}

static bool find_pipe(const char *path, struct stat *status) {
    return (path_is_standard(path) ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0 &&
           S_ISFIFO(status->st_mode);
}

bool input_can_be_read_again(const char *path) {
    struct stat status;
    return !path_is_standard(path) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

uint64_t input_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const int64_t marks[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return hash_add(1, (text){(const char *)marks, sizeof marks});
}

bool inputs_share_a_stream(const char *first, const char *second) {
    struct stat pipes[2];
    return (names_standard_input(first) && names_standard_input(second)) ||
           (find_pipe(first, &pipes[0]) && find_pipe(second, &pipes[1]) &&
            pipes[0].st_dev == pipes[1].st_dev && pipes[0].st_ino == pipes[1].st_ino);
}

/* Waits in short spells, so that a cancelled run is not held up by a silent pipe. */
static bool wait_for_input(const input_file *self, tilesift_error *error) {
    enum { SPELL_MILLISECONDS = 50 };
    struct pollfd request = {.fd = self->descriptor, .events = POLLIN};
    for (int ready = 0; ready <= 0;) {
        ready = poll(&request, 1, SPELL_MILLISECONDS);
        if (ready < 0 && errno != EINTR)
            return error_system(error, self->name, "read");
        if (!monitor_check(self->monitor, error))
            return false;
    }
    return true;
}

static void note_piped_bytes(const input_file *self, text bytes) {
    pipe_digest *digest = monitor_find_pipe(self->monitor, self->name);
    if (digest != NULL) {
        digest->size += bytes.size;
        digest->hash = hash_add(digest->hash, bytes);
    }
}

static bool read_some(const input_file *self, uint64_t offset, void *into, size_t capacity, size_t *got,
                      tilesift_error *error) {
    if (self->read_member != NULL)
        return self->read_member(self->archive, into, capacity, got, error);
    for (;;) {
        if (!self->seekable && !wait_for_input(self, error))
            return false;
        ssize_t size = self->seekable ? pread(self->descriptor, into, capacity, (off_t)offset)
                                      : read(self->descriptor, into, capacity);
        if (size >= 0) {
            *got = (size_t)size;
            if (!self->seekable)
                note_piped_bytes(self, (text){into, *got});
            return true;
        }
        if (errno != EINTR && errno != EAGAIN)
            return error_system(error, self->name, "read");
    }
}

bool input_file_open(input_file *self, const char *path, const monitor *watcher, tilesift_error *error) {
    *self = (input_file){.name = input_name(path), .monitor = watcher, .descriptor = STDIN_FILENO};
    if (!input_check(path, &self->size, error))
        return false;
    if (!path_is_standard(path)) {
        /* Without O_NONBLOCK, a FIFO would wait here for its writer and could not be cancelled. */
        self->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
        if (self->descriptor < 0)
            return error_system(error, path, "open");
        self->owned = true;
    }
    self->seekable = self->size > 0 && lseek(self->descriptor, 0, SEEK_CUR) == 0;
    if (!self->seekable)
        pipe_widen(self->descriptor);
    else if (!self->owned)
        lseek(self->descriptor, 0, SEEK_END); /* as plain reads would leave it */
    return true;
}

void input_file_close(input_file *self) {
    if (self->owned)
        close(self->descriptor);
    self->owned = false;
}

bool input_file_extend_start(input_file *self, text *start, tilesift_error *error) {
    size_t got = 0;
    if (!read_some(self, start->size, self->peeked + start->size, sizeof self->peeked - start->size, &got,
                   error))
        return false;
    *start = (text){self->peeked, start->size + got};
    self->peeked_size = self->seekable ? 0 : start->size;
    return true;
}

bool input_file_read(input_file *self, uint64_t offset, void *into, size_t capacity, size_t *got,
                     tilesift_error *error) {
    if (self->peeked_size == 0)
        return read_some(self, offset, into, capacity, got, error);
    *got = MIN(capacity, self->peeked_size);
    memcpy(into, self->peeked, *got);
    self->peeked_size -= *got;
    memmove(self->peeked, self->peeked + *got, self->peeked_size);
    return true;
}

bool input_file_peek(const input_file *self, uint64_t offset, void *into, size_t size) {
    return pread(self->descriptor, into, size, (off_t)offset) == (ssize_t)size;
}
