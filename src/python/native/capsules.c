/* The capsules of Arrow's PyCapsule interface. */
#include "python/native/native.h"

/* A reader may have moved the struct out of its capsule, which then has nothing to release. */
#define DEFINE_CAPSULE(kind, type, name)                                                                     \
    static void free_##kind(struct type *self) {                                                             \
        if (self->release != NULL)                                                                           \
            self->release(self);                                                                             \
        free(self);                                                                                          \
    }                                                                                                        \
    static void destroy_##kind(PyObject *capsule) {                                                          \
        free_##kind(PyCapsule_GetPointer(capsule, name));                                                    \
    }                                                                                                        \
    PyObject *wrap_##kind(struct type *moved) {                                                              \
        struct type *self = malloc(sizeof *self);                                                            \
        if (self == NULL)                                                                                    \
            return moved->release(moved), PyErr_NoMemory();                                                  \
        *self = *moved;                                                                                      \
        PyObject *capsule = PyCapsule_New(self, name, destroy_##kind);                                       \
        if (capsule == NULL)                                                                                 \
            free_##kind(self);                                                                               \
        return capsule;                                                                                      \
    }

DEFINE_CAPSULE(schema, ArrowSchema, SCHEMA_CAPSULE)
DEFINE_CAPSULE(array, ArrowArray, ARRAY_CAPSULE)
DEFINE_CAPSULE(stream, ArrowArrayStream, STREAM_CAPSULE)
