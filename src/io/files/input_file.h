/* An open input: a file, a pipe, a terminal or a member of an archive. */
#pragma once

#include "core/base/monitor.h"
#include "core/base/text.h"

typedef struct {
    const char *name; /* borrowed */
    int descriptor;
    bool owned;
    bool seekable; /* then any thread may read any part */
    uint64_t size; /* if seekable */
    /* NULL until compression_detect has looked. */
    const struct compression_format *compression;
    char peeked[10]; /* taken from a pipe, and not yet handed on */
    size_t peeked_size;
    const monitor *monitor;
    /* If set, it stands in for the descriptor, and behaves as input_file_read does for a pipe. */
    bool (*read_member)(void *archive, void *into, size_t capacity, size_t *got, tilesift_error *error);
    void *archive;
} input_file;

static inline bool path_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

static inline const char *input_name(const char *path) {
    return path_is_standard(path) ? "stdin" : path;
}

/* Checks a path without opening it, which for a FIFO would wait. `size` is 0 unless it is a regular file. */
bool input_check(const char *path, uint64_t *size, tilesift_error *error);

bool input_can_be_read_again(const char *path);
/* It changes with a file's size or time. It is 0 if there is no such file. */
uint64_t input_stamp(const char *path);

/* Whether both are standard input, or the same pipe, so that what one reads the other lacks. */
bool inputs_share_a_stream(const char *first, const char *second);

bool input_file_open(input_file *self, const char *path, const monitor *watcher, tilesift_error *error);
void input_file_close(input_file *self);

/* Shows more of the first bytes without using them up, as far as `peeked` holds them. *start is empty at
 * first, and stays as it is at the end of the file. Only before any input_file_read. */
bool input_file_extend_start(input_file *self, text *start, tilesift_error *error);

/* Reads what is there, waiting for at least one byte; *got is 0 at the end. A pipe ignores `offset`. */
bool input_file_read(input_file *self, uint64_t offset, void *into, size_t capacity, size_t *got,
                     tilesift_error *error);

/* Whether exactly `size` bytes could be read from a seekable file. */
bool input_file_peek(const input_file *self, uint64_t offset, void *into, size_t size);
