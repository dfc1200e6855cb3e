/* One call into the library: its arguments, and its line back to Python while the GIL is released. */
#pragma once

#include "python/native/messages.h"

#include "cli/command.h"

/* It must not move, since its run options point to it. */
typedef struct {
    const command *chosen;
    arguments given;         /* with their own copies of the strings */
    tilesift_table **tables; /* shared; it ends in NULL, or is NULL */
    mailbox notices;
    /* The main thread's. */
    int64_t next_look;    /* for a signal, in nanoseconds */
    bool was_interrupted; /* a signal's handler has raised an exception, which is set on that thread */
} library_call;

/* Finds a command by its words, such as "darts count". NULL after raising an exception. */
const command *find_command(const char *path);

/* `operands` is a list of bytes, or NULL, and `options` a list of (name, bytes). Returns false after raising
 * an exception. In either case, call_free follows. */
bool call_init(library_call *self, const char *command_path, PyObject *operands, PyObject *options);
/* `tables` is a sequence of their capsules. Returns false after raising an exception. */
bool call_take_tables(library_call *self, PyObject *tables);
/* Needs no GIL. */
void call_free(library_call *self);

/* Once the GIL is back, delivers the notices and raises `failure` unless it is NULL. Returns false if there
 * is an exception. */
bool call_finish(library_call *self, const char *failure);
