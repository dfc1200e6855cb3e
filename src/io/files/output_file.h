/* An output that appears whole or not at all. Devices, pipes and standard output are written directly. */
#pragma once

#include <limits.h>
#include <signal.h>

#include "core/base/buffer.h"
#include "core/base/monitor.h"
#include "io/files/reservation.h"

/* The signals that must not leave a temporary file behind. */
extern const int output_interrupts[3];

typedef enum {
    OUTPUT_REPLACE = 0,
    OUTPUT_DURABLE = 1, /* reaches the disk before it takes the name, even if it replaces no file */
    OUTPUT_NEW = 2,     /* refuses a name that is taken */
    OUTPUT_AS_IS = 4,   /* is not compressed, whatever its name */
    OUTPUT_BRIEF = 8    /* is written at once, so interrupts can wait until it has no temporary name */
} output_flags;

/* Zeroed, it is closed. */
typedef struct {
    const char *name; /* borrowed */
    unsigned flags;
    int descriptor;
    bool owned;
    bool is_pipe;
    char target[PATH_MAX];    /* empty if written directly */
    char temporary[PATH_MAX]; /* empty while the file has no name */
    reservation space;        /* unless it is written directly */
    buffer tail;              /* of a file with reserved space: what waits for the next write */
    sigset_t held_signals;
    const monitor *monitor;
} output_file;

bool output_file_open(output_file *self, const char *path, unsigned flags, const monitor *watcher,
                      tilesift_error *error);
/* Writing nothing still notices a pipe that has closed. */
bool output_file_write(output_file *self, text bytes, tilesift_error *error);
bool output_file_commit(output_file *self, tilesift_error *error);
/* Discards the output unless it was committed. */
void output_file_close(output_file *self);

/* Refuses a file that is bind-mounted, which no rename can replace. */
bool output_check_not_mounted(const char *path, tilesift_error *error);
/* Refuses a file that output_file_open would refuse, and leaves nothing behind. */
bool output_check_writable(const char *path, unsigned flags, tilesift_error *error);
/* Refuses an output that is the same regular file as `input`. Either may be NULL. */
bool output_check_not_input(const char *output, const char *input, tilesift_error *error);
/* Refuses two outputs that are the same file, or both standard output. Either may be NULL. */
bool output_check_distinct(const char *first, const char *second, tilesift_error *error);
