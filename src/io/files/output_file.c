/* The file is written without a name (O_TMPFILE), so that not even SIGKILL leaves anything behind. A file
 * system that cannot do that gets a hidden name beside the target. */
#include "io/files/output_file.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "core/base/number.h"
#include "io/files/input_file.h"
#include "io/files/pipe.h"

const int output_interrupts[] = {SIGINT, SIGTERM, SIGHUP};

enum { MAX_LINKS = 40, MAX_NAME_ATTEMPTS = 1000, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static size_t folder_size(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool fits(int size, size_t capacity) {
    errno = ENAMETOOLONG;
    return size >= 0 && (size_t)size < capacity;
}

/* Unlike realpath, this follows a link whose target does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    if (!fits(snprintf(target, PATH_MAX, "%s", path), PATH_MAX))
        return false;
    for (int followed = 0; followed < MAX_LINKS; followed++) {
        char link[PATH_MAX];
        ssize_t size = readlink(target, link, sizeof link - 1);
        if (size <= 0)
            return true;
        size_t kept = link[0] == '/' ? 0 : folder_size(target);
        if (!fits(snprintf(target + kept, PATH_MAX - kept, "%.*s", (int)size, link), PATH_MAX - kept))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* Creates the file under a free hidden name, or gives such a name to the nameless one. */
static bool claim_temporary_name(output_file *self) {
    char nameless[64];
    (void)snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", self->descriptor);
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        if (!fits(snprintf(self->temporary, PATH_MAX, "%.*s.tilesift-%d-%d", (int)folder_size(self->target),
                           self->target, (int)getpid(), attempt),
                  PATH_MAX))
            break;
        if (self->owned) {
            if (linkat(AT_FDCWD, nameless, AT_FDCWD, self->temporary, AT_SYMLINK_FOLLOW) == 0)
                return true;
        } else {
            self->descriptor = open(self->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
            self->owned = self->descriptor >= 0;
            if (self->owned)
                return true;
        }
        if (errno != EEXIST)
            break;
    }
    self->temporary[0] = '\0';
    return false;
}

static bool open_temporary(output_file *self) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (fits(snprintf(folder, sizeof folder, "%.*s.", (int)folder_size(self->target), self->target),
             sizeof folder) &&
        access("/proc/self/fd", X_OK) == 0) {
        self->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
        self->owned = self->descriptor >= 0;
    }
#endif
    return self->owned || claim_temporary_name(self);
}

static void hold_interrupts(output_file *self) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    for (size_t i = 0; i < COUNT_OF(output_interrupts); i++)
        if (!sigismember(&blocked, output_interrupts[i]))
            sigaddset(&self->held_signals, output_interrupts[i]);
    pthread_sigmask(SIG_BLOCK, &self->held_signals, NULL);
}

static bool open_replacement(output_file *self, const struct stat *older) {
    if (self->flags & OUTPUT_BRIEF)
        hold_interrupts(self);
    if (!follow_links(self->name, self->target) || (older != NULL && access(self->target, W_OK) != 0) ||
        !open_temporary(self))
        return false;
    if (older == NULL)
        return true;
    /* Only root can keep another's ownership, but any member can keep the group. */
    if (fchown(self->descriptor, older->st_uid, older->st_gid) != 0 &&
        fchown(self->descriptor, (uid_t)-1, older->st_gid) != 0)
        errno = 0;
    (void)fchmod(self->descriptor, older->st_mode & PERMISSION_BITS);
    return true;
}

/* These stand for a descriptor that the shell has opened, perhaps to append. */
static bool names_a_descriptor(const char *path) {
    return text_starts_with(text_of(path), "/dev/std") || text_starts_with(text_of(path), "/dev/fd/") ||
           text_starts_with(text_of(path), "/proc/self/fd/");
}

static bool name_is_taken(const output_file *self, tilesift_error *error) {
    return error_set(error, TILESIFT_BAD_ARGUMENT, "%s: the file exists; choose another name, or remove it",
                     self->name);
}

/* Linux says so from 5.8 on. Before that, only the rename finds out. */
static bool is_mounted_file(const char *path) {
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx status;
    return statx(AT_FDCWD, path, 0, STATX_TYPE, &status) == 0 && S_ISREG(status.stx_mode) &&
           (status.stx_attributes & STATX_ATTR_MOUNT_ROOT);
#else
    (void)path;
    return false;
#endif
}

static bool cannot_replace_mount(const char *path, tilesift_error *error) {
    return error_set(
        error, TILESIFT_SYSTEM_ERROR,
        "%s: cannot replace a file that is a mount point; mount its folder instead, or use another "
        "file",
        path);
}

bool output_check_not_mounted(const char *path, tilesift_error *error) {
    return path_is_standard(path) || names_a_descriptor(path) || !is_mounted_file(path) ||
           cannot_replace_mount(path, error);
}

bool output_file_open(output_file *self, const char *path, unsigned flags, const monitor *watcher,
                      tilesift_error *error) {
    *self = (output_file){.name = path, .flags = flags, .descriptor = STDOUT_FILENO, .monitor = watcher};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (path_is_standard(path)) {
        self->name = "stdout";
    } else if (*path == '\0') {
        return error_argument(error, "the output's name is empty; give a path, or - for standard output");
    } else if (exists && (flags & OUTPUT_NEW)) {
        return name_is_taken(self, error);
    } else if (exists && (!S_ISREG(status.st_mode) || names_a_descriptor(path))) {
        self->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
        self->owned = self->descriptor >= 0;
        if (!self->owned)
            return error_system(error, path, "write");
    } else if (exists && is_mounted_file(path)) {
        return cannot_replace_mount(path, error);
    } else if ((!exists && errno != ENOENT) || !open_replacement(self, exists ? &status : NULL)) {
        return error_system(error, path, "write");
    }
    self->is_pipe = fstat(self->descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
    if (self->is_pipe)
        pipe_widen(self->descriptor);
    return true;
}

static ssize_t write_some(int descriptor, text first, text second) {
    if (first.size == 0)
        return write(descriptor, second.data, second.size);
    const struct iovec parts[] = {{(void *)first.data, first.size}, {(void *)second.data, second.size}};
    return writev(descriptor, parts, COUNT_OF(parts));
}

static bool write_after_tail(output_file *self, text bytes, tilesift_error *error) {
    enum { WAIT_MILLISECONDS = 50 };
    text tail = buffer_text(&self->tail);
    while (tail.size + bytes.size > 0) {
        ssize_t written = write_some(self->descriptor, tail, bytes);
        if (written >= 0) {
            size_t of_tail = MIN((size_t)written, tail.size);
            tail = text_from(tail, of_tail);
            bytes = text_from(bytes, (size_t)written - of_tail);
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = self->descriptor, .events = POLLOUT}, 1, WAIT_MILLISECONDS);
        } else if (errno != EINTR) {
            return error_system(error, self->name, "write");
        }
        if (tail.size + bytes.size > 0 && monitor_cancelled(self->monitor))
            return monitor_check(self->monitor, error);
    }
    self->tail.size = 0;
    return true;
}

/* Writes that end on a boundary let the kernel cache the file in fewer and larger pages. */
static bool write_aligned(output_file *self, text bytes, tilesift_error *error) {
    enum { ALIGNMENT = 64 << 10 };
    size_t ready = bytes.size - MIN(bytes.size, (size_t)(self->space.used % ALIGNMENT));
    if (ready > 0 && !write_after_tail(self, text_first(bytes, ready), error))
        return false;
    buffer_append_text(&self->tail, text_from(bytes, ready));
    return buffer_check(&self->tail, error);
}

bool output_file_write(output_file *self, text bytes, tilesift_error *error) {
    struct pollfd request = {.fd = self->descriptor, .events = POLLOUT};
    if (bytes.size == 0 && self->is_pipe && poll(&request, 1, 0) > 0 && (request.revents & POLLERR)) {
        errno = EPIPE;
        return error_system(error, self->name, "write");
    }
    if (self->target[0] != '\0')
        reservation_use(&self->space, self->descriptor, bytes.size);
    return self->space.end > 0 ? write_aligned(self, bytes, error) : write_after_tail(self, bytes, error);
}

static bool take_name(output_file *self) {
    /* Only a link can refuse a taken name without a race, but not every file system has links. */
    if ((self->flags & OUTPUT_NEW) && link(self->temporary, self->target) == 0)
        return true;
    if (((self->flags & OUTPUT_NEW) && errno == EEXIST) || rename(self->temporary, self->target) != 0)
        return false;
    self->temporary[0] = '\0';
    return true;
}

/* After a power cut, the rename could be on the disk without the data, and then both files would be lost. */
static bool sync_if_needed(const output_file *self) {
    bool is_needed = (self->flags & OUTPUT_DURABLE) || access(self->target, F_OK) == 0;
    /* The last two come from a file system that cannot sync. */
    return !is_needed || fsync(self->descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool output_file_commit(output_file *self, tilesift_error *error) {
    bool replacing = self->target[0] != '\0';
    if (!write_after_tail(self, text_of(""), error))
        return false;
    if (replacing && !(reservation_release(&self->space, self->descriptor) && sync_if_needed(self)))
        return error_system(error, self->name, "write");
    /* This comes after the sync, which may take long. */
    if (replacing && !monitor_check(self->monitor, error))
        return false;
    if (replacing && self->temporary[0] == '\0' && !claim_temporary_name(self))
        return error_system(error, self->name, "write");
    /* On a network file system, a full disk may show only now. */
    bool closed = !self->owned || close(self->descriptor) == 0;
    self->owned = false;
    if (closed && (!replacing || take_name(self)))
        return true;
    if (closed && errno == EBUSY)
        return cannot_replace_mount(self->name, error);
    return errno == EEXIST ? name_is_taken(self, error) : error_system(error, self->name, "write");
}

void output_file_close(output_file *self) {
    if (self->owned)
        close(self->descriptor);
    if (self->temporary[0] != '\0')
        unlink(self->temporary);
    if (self->flags & OUTPUT_BRIEF)
        pthread_sigmask(SIG_UNBLOCK, &self->held_signals, NULL);
    buffer_free(&self->tail);
    self->owned = false;
    self->temporary[0] = '\0';
}

bool output_check_writable(const char *path, unsigned flags, tilesift_error *error) {
    struct stat status;
    /* The reader of a named pipe would take the trial for the whole output. */
    if (!(flags & OUTPUT_NEW) && stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return true;
    output_file trial;
    bool opened = output_file_open(&trial, path, flags | OUTPUT_BRIEF, NULL, error);
    output_file_close(&trial);
    return opened;
}

static bool is_same_file(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

static bool find_regular(const char *path, int standard, struct stat *status) {
    return path != NULL && (path_is_standard(path) ? fstat(standard, status) : stat(path, status)) == 0 &&
           S_ISREG(status->st_mode);
}

/* Finds the folder of the file that writing to `path` would make, and returns that file's name. */
static const char *find_folder(const char *path, char target[PATH_MAX], struct stat *folder) {
    char folder_path[PATH_MAX];
    struct stat status;
    bool found = (stat(path, &status) != 0 || S_ISREG(status.st_mode)) && follow_links(path, target) &&
                 fits(snprintf(folder_path, PATH_MAX, "%.*s.", (int)folder_size(target), target), PATH_MAX) &&
                 stat(folder_path, folder) == 0;
    return found ? target + folder_size(target) : NULL;
}

static bool have_one_name(const char *first, const char *second) {
    char targets[2][PATH_MAX];
    struct stat folders[2];
    const char *first_name = find_folder(first, targets[0], &folders[0]);
    const char *second_name = find_folder(second, targets[1], &folders[1]);
    return first_name != NULL && second_name != NULL && strcmp(first_name, second_name) == 0 &&
           is_same_file(&folders[0], &folders[1]);
}

/* As in `--summary x > x`, which would replace the file that the report goes to. */
static bool replaces_redirection(const char *named, const char *other) {
    struct stat files[2];
    return !path_is_standard(named) && !names_a_descriptor(named) &&
           (path_is_standard(other) || names_a_descriptor(other)) &&
           find_regular(named, STDOUT_FILENO, &files[0]) && find_regular(other, STDOUT_FILENO, &files[1]) &&
           is_same_file(&files[0], &files[1]);
}

bool output_check_distinct(const char *first, const char *second, tilesift_error *error) {
    if (first == NULL || second == NULL ||
        !(have_one_name(first, second) || replaces_redirection(first, second) ||
          replaces_redirection(second, first)))
        return true;
    const char *shown = path_is_standard(first) ? second : first;
    return error_argument(error, "%s: two outputs would go to the same place; give each its own file",
                          path_is_standard(shown) ? "stdout" : shown);
}

bool output_check_not_input(const char *output, const char *input, tilesift_error *error) {
    struct stat written;
    struct stat read;
    if (find_regular(output, STDOUT_FILENO, &written) && find_regular(input, STDIN_FILENO, &read) &&
        is_same_file(&written, &read))
        return error_argument(error, "%s: the output is also an input; write to another file",
                              path_is_standard(output) ? input_name(input) : output);
    return true;
}
