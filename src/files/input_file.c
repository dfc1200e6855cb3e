#include "files/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "files/pipe.h"

static const struct {
    text magic;
    compression compression;
} signatures[] = {
    {{"\x28\xB5\x2F\xFD", 4}, COMPRESSION_ZSTD},
    {{"\x50\x2A\x4D\x18", 4}, COMPRESSION_ZSTD}, /* a skippable frame */
    {{"\x1F\x8B", 2}, COMPRESSION_GZIP},
};

compression path_compression(const char *path) {
    return text_has_extension(text_of(path), ".zst")  ? COMPRESSION_ZSTD
           : text_has_extension(text_of(path), ".gz") ? COMPRESSION_GZIP
                                                      : COMPRESSION_NONE;
}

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

static bool read_some(const input_file *self, uint64_t offset, void *into, size_t capacity, size_t *got,
                      tilesift_error *error) {
    for (;;) {
        if (!self->seekable && !wait_for_input(self, error))
            return false;
        ssize_t size = self->seekable ? pread(self->descriptor, into, capacity, (off_t)offset)
                                      : read(self->descriptor, into, capacity);
        if (size >= 0) {
            *got = (size_t)size;
            return true;
        }
        if (errno != EINTR && errno != EAGAIN)
            return error_system(error, self->name, "read");
    }
}

/* The signature that agrees with `start` as far as both go, or -1. */
static int find_signature(text start) {
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        text magic = signatures[i].magic;
        size_t agreed = 0;
        while (agreed < MIN(start.size, magic.size)) {
            int variable_bits = agreed == 0 && magic.data[0] == 0x50 ? 0x0F : 0;
            if ((start.data[agreed] & ~variable_bits) != magic.data[agreed])
                break;
            agreed++;
        }
        if (agreed == MIN(start.size, magic.size))
            return (int)i;
    }
    return -1;
}

/* Reads no further than it must, since a person may be typing. */
static bool detect_compression(input_file *self, tilesift_error *error) {
    size_t size = 0;
    int found = 0;
    for (size_t got = 1; got > 0 && found >= 0 && size < signatures[found].magic.size;) {
        if (!read_some(self, size, self->peeked + size, sizeof self->peeked - size, &got, error))
            return false;
        size += got;
        found = find_signature((text){self->peeked, size});
    }
    self->peeked_size = self->seekable ? 0 : size;
    if (found >= 0 && size >= signatures[found].magic.size)
        self->compression = signatures[found].compression;
    else if (found >= 0 && path_compression(self->name) != COMPRESSION_NONE)
        self->compression =
            path_compression(self->name); /* It is empty or cut, which decoding will report. */
    return true;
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
    if (detect_compression(self, error))
        return true;
    input_file_close(self);
    return false;
}

void input_file_close(input_file *self) {
    if (self->owned)
        close(self->descriptor);
    self->owned = false;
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
