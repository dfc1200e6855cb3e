/* Scorers, and single words. */
#include "python/native/call.h"

void shared_scorer_release(shared_scorer *self) {
    if (self == NULL || atomic_fetch_sub(&self->users, 1) > 1)
        return;
    tilesift_scorer_free(self->scorer);
    free(self);
}

static void destroy_scorer(PyObject *capsule) {
    shared_scorer_release(PyCapsule_GetPointer(capsule, SCORER_CAPSULE));
}

static PyObject *make_scorer(library_call *call) {
    shared_scorer *self = calloc(1, sizeof *self);
    if (self == NULL)
        return PyErr_NoMemory();
    atomic_init(&self->users, 1);
    tilesift_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool made = tilesift_scorer_new(&call->given.rules, &self->scorer, &error) == TILESIFT_OK;
    PyEval_RestoreThread(thread);
    PyObject *capsule = call_finish(call, made ? NULL : error.message)
                            ? PyCapsule_New(self, SCORER_CAPSULE, destroy_scorer)
                            : NULL;
    if (capsule == NULL)
        shared_scorer_release(self);
    return capsule;
}

PyObject *native_new_scorer(PyObject *module, PyObject *options) {
    (void)module;
    library_call call;
    PyObject *capsule = call_init(&call, "score", NULL, options) ? make_scorer(&call) : NULL;
    call_free(&call);
    return capsule;
}

PyObject *native_score(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *capsule = NULL;
    const char *word = NULL;
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(given, "Oy#", &capsule, &word, &size))
        return NULL;
    const shared_scorer *shared = PyCapsule_GetPointer(capsule, SCORER_CAPSULE);
    if (shared == NULL)
        return NULL;
    tilesift_verdict found;
    tilesift_error error;
    if (tilesift_score_word(shared->scorer, word, (size_t)size, &found, &error) != TILESIFT_OK)
        return raise_error(error.message);
    return found.status == TILESIFT_WORD_OK ? PyLong_FromLong(found.score) : Py_NewRef(Py_None);
}
