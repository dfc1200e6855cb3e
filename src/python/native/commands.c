/* The command line's tables and commands, as Python sees them. */
#include "python/native/call.h"

#include "engine/columns/table.h"

static PyObject *describe(const option *self, const option_group *group) {
    static const char *const kinds[] = {
        [OPTION_FLAG] = "flag",     [OPTION_NUMBER] = "number", [OPTION_TEXT] = "text",
        [OPTION_PICK] = "text",     [OPTION_COMMAS] = "commas", [OPTION_LINES] = "repeated",
        [OPTION_TEXTS] = "repeated"};
    buffer help = {0};
    PyObject *row =
        Py_BuildValue("sssss", self->name, kinds[self->kind], self->value != NULL ? self->value : "",
                      option_help(self, &help), group->title);
    buffer_free(&help);
    return row;
}

PyObject *native_options(PyObject *module, PyObject *given) {
    (void)module;
    const char *path = NULL;
    const command *chosen = PyArg_ParseTuple(given, "s", &path) ? find_command(path) : NULL;
    PyObject *listed = chosen != NULL ? PyList_New(0) : NULL;
    for (size_t i = 0; listed != NULL && i < MAX_OPTION_GROUPS && chosen->groups[i] != NULL; i++) {
        for (const option *at = chosen->groups[i]->options; listed != NULL && at->name != NULL; at++) {
            PyObject *described = describe(at, chosen->groups[i]);
            if (described == NULL || PyList_Append(listed, described) != 0)
                Py_CLEAR(listed);
            Py_DecRef(described);
        }
    }
    return listed;
}

PyObject *native_is_own_column(PyObject *module, PyObject *given) {
    (void)module;
    const char *name = PyBytes_AsString(given);
    bool is_own = false;
    for (const char *const *own = column_names; name != NULL && *own != NULL; own++)
        is_own |= text_equals_ignore_case(text_trim(text_of(name)), *own);
    return name != NULL ? PyBool_FromLong(is_own) : NULL;
}

static PyObject *run(library_call *call) {
    tilesift_error error;
    PyThreadState *thread = PyEval_SaveThread();
    tilesift_status status = error_status(call->chosen->run(&call->given, &error), &error);
    PyEval_RestoreThread(thread);
    if (status == TILESIFT_NEGATIVE && error.message[0] != '\0')
        mailbox_post(&call->notices, error.message);
    bool has_failed = status != TILESIFT_OK && status != TILESIFT_NEGATIVE;
    return call_finish(call, has_failed ? error.message : NULL) ? PyBool_FromLong(status == TILESIFT_OK)
                                                                : NULL;
}

PyObject *native_run(PyObject *module, PyObject *given) {
    (void)module;
    const char *path = NULL;
    PyObject *operands = NULL;
    PyObject *options = NULL;
    PyObject *tables = NULL;
    if (!PyArg_ParseTuple(given, "sOOO", &path, &operands, &options, &tables))
        return NULL;
    library_call call;
    PyObject *result =
        call_init(&call, path, operands, options) && call_take_tables(&call, tables) ? run(&call) : NULL;
    call_free(&call);
    return result;
}
