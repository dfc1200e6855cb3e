#include "python/native/messages.h"

typedef struct notice {
    struct notice *earlier;
    char message[];
} notice;

/* Calls a name in tilesift._messages. */
static PyObject *call_with_message(const char *name, const char *message) {
    PyObject *module = PyImport_ImportModule("tilesift._messages");
    if (module == NULL)
        return NULL;
    PyObject *result = PyObject_CallMethod(
        module, name, "N", PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "replace"));
    Py_DecRef(module);
    return result;
}

PyObject *raise_error(const char *message) {
    PyObject *error = call_with_message("Error", message);
    if (error != NULL)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_DecRef(error);
    return NULL;
}

void mailbox_post(mailbox *self, const char *message) {
    size_t size = strlen(message) + 1;
    notice *added = malloc(sizeof *added + size);
    if (added == NULL)
        return;
    memcpy(added->message, message, size);
    added->earlier = atomic_load(&self->latest);
    while (!atomic_compare_exchange_weak(&self->latest, &added->earlier, added))
        continue;
}

static void discard(notice *latest) {
    for (notice *earlier; latest != NULL; latest = earlier) {
        earlier = latest->earlier;
        free(latest);
    }
}

void mailbox_clear(mailbox *self) {
    discard(atomic_exchange(&self->latest, NULL));
}

/* Oldest first. It frees them all, and returns -1 if one raised an exception. */
static int deliver(void *latest) {
    notice *oldest = NULL;
    for (notice *at = latest, *earlier; at != NULL; oldest = at, at = earlier) {
        earlier = at->earlier;
        at->earlier = oldest;
    }
    bool delivered = true;
    for (const notice *at = oldest; delivered && at != NULL; at = at->earlier) {
        PyObject *result = call_with_message("deliver", at->message);
        delivered = result != NULL;
        Py_DecRef(result);
    }
    discard(oldest);
    return delivered ? 0 : -1;
}

bool mailbox_deliver(mailbox *self) {
    return deliver(atomic_exchange(&self->latest, NULL)) == 0;
}

void mailbox_deliver_later(mailbox *self) {
    notice *latest = atomic_exchange(&self->latest, NULL);
    if (latest != NULL && (!Py_IsInitialized() || Py_AddPendingCall(deliver, latest) != 0))
        discard(latest);
}

static int raise_exception(void *exception) {
    PyErr_SetObject((PyObject *)Py_TYPE((PyObject *)exception), exception);
    Py_DecRef(exception);
    return -1;
}

static PyObject *fetch_exception(void) {
    PyObject *type = NULL;
    PyObject *exception = NULL;
    PyObject *traceback = NULL;
    PyErr_Fetch(&type, &exception, &traceback);
    PyErr_NormalizeException(&type, &exception, &traceback);
    Py_DecRef(type);
    Py_DecRef(traceback);
    return exception;
}

void raise_current_exception_later(void) {
    PyObject *exception = fetch_exception();
    if (exception != NULL && Py_AddPendingCall(raise_exception, exception) != 0)
        Py_DecRef(exception);
}

void take_current_exception(tilesift_error *error) {
    PyObject *exception = fetch_exception();
    PyObject *shown = PyObject_Repr(exception);
    const char *message = shown != NULL ? PyUnicode_AsUTF8AndSize(shown, NULL) : NULL;
    error_fill(error, TILESIFT_CANCELLED, "%s", message != NULL ? message : OUT_OF_MEMORY);
    PyErr_Clear();
    Py_DecRef(shown);
    Py_DecRef(exception);
}
