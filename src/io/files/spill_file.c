#include "io/files/spill_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *spill_folder(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen != NULL && *chosen != '\0' ? chosen : "/tmp";
}

static bool failed_to(const char *action, tilesift_error *error) {
    error_fill(error, TILESIFT_SYSTEM_ERROR,
               "cannot %s a temporary file: %s; set TMPDIR to a folder with room, or raise --memory", action,
               strerror(errno));
    return error_at(error, spill_folder(), 0);
}

static int open_nameless(void) {
#ifdef O_TMPFILE
    int nameless = open(spill_folder(), O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
    if (nameless >= 0)
        return nameless;
#endif
    /* Some file systems, such as NFS, have no nameless files. */
    char path[PATH_MAX];
    errno = ENAMETOOLONG;
    int named = snprintf(path, sizeof path, "%s/.tilesift-XXXXXX", spill_folder()) < PATH_MAX
                    ? mkostemp(path, O_CLOEXEC)
                    : -1;
    if (named >= 0)
        unlink(path);
    return named;
}

bool spill_file_append(spill_file *self, text bytes, tilesift_error *error) {
    if (!self->is_open) {
        self->descriptor = open_nameless();
        self->is_open = self->descriptor >= 0;
        if (!self->is_open)
            return failed_to("make", error);
    }
    self->size += bytes.size;
    while (bytes.size > 0) {
        ssize_t written = write(self->descriptor, bytes.data, bytes.size);
        if (written >= 0)
            bytes = text_from(bytes, (size_t)written);
        else if (errno != EINTR)
            return failed_to("write", error);
    }
    return true;
}

bool spill_file_read(const spill_file *self, uint64_t offset, char *into, size_t size,
                     tilesift_error *error) {
    for (size_t done = 0; done < size;) {
        errno = EIO; /* for a file that has shrunk */
        ssize_t got = pread(self->descriptor, into + done, size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return failed_to("read", error);
    }
    return true;
}

bool spill_file_find_size(spill_file *self, tilesift_error *error) {
    off_t end = lseek(self->descriptor, 0, SEEK_END);
    self->size = (uint64_t)end;
    return end >= 0 || failed_to("read", error);
}

void spill_file_close(spill_file *self) {
    if (self->is_open)
        close(self->descriptor);
    *self = (spill_file){0};
}
