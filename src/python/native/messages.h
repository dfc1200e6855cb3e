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

/* These two are for a call that another library made, and to which no exception can be given. Python's main
 * thread does the rest as soon as it runs. Only the second needs the GIL. */
void mailbox_deliver_later(mailbox *self);
void raise_current_exception_later(void);
