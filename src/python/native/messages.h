/* The library's errors, notes and warnings on their way to Python. */
#pragma once

#include "python/native/native.h"

/* Raises tilesift.Error, and returns NULL. */
PyObject *raise_error(const char *message);

/* Notices wait here, as the library's threads never take the GIL. Zeroed, it is empty. */
typedef struct {
    struct notice *_Atomic latest;
} mailbox;

/* On any thread. */
void mailbox_post(mailbox *self, const char *message);
void mailbox_clear(mailbox *self);
/* With the GIL. Returns false if that raised an exception, as a warning can. */
bool mailbox_deliver(mailbox *self);

/* On a thread that is not Python's. Its main thread delivers them as soon as it runs. */
void mailbox_deliver_later(mailbox *self);

/* These two clear the exception, for a caller that cannot be given one. They need the GIL. */
void raise_current_exception_later(void);
void take_current_exception(tilesift_error *error);
