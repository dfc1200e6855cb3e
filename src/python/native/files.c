/* The library's care with files, for those that Python reads or writes. */
#include "python/native/messages.h"

#include <unistd.h>

#include "io/files/input_file.h"
#include "io/files/output_file.h"

PyObject *native_can_be_read_again(PyObject *module, PyObject *given) {
    (void)module;
    const char *path = PyBytes_AsString(given);
    if (path == NULL)
        return NULL;
    /* Reading a missing file uses nothing up. */
    return PyBool_FromLong(input_can_be_read_again(path) ||
                           (!path_is_standard(path) && access(path, F_OK) != 0));
}

PyObject *native_check_not_input(PyObject *module, PyObject *given) {
    (void)module;
    const char *output = NULL;
    PyObject *inputs = NULL;
    if (!PyArg_ParseTuple(given, "yO!", &output, &PyList_Type, &inputs))
        return NULL;
    tilesift_error error;
    for (Py_ssize_t i = 0; i < PyList_Size(inputs); i++) {
        const char *input = PyBytes_AsString(PyList_GetItem(inputs, i));
        if (input == NULL)
            return NULL;
        if (!output_check_not_input(output, input, &error))
            return raise_error(error.message);
    }
    return Py_NewRef(Py_None);
}

PyObject *native_write_whole(PyObject *module, PyObject *given) {
    static const monitor silent;
    (void)module;
    const char *path = NULL;
    PyObject *fill = NULL;
    if (!PyArg_ParseTuple(given, "yO", &path, &fill))
        return NULL;
    output_file file = {0};
    tilesift_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool is_sound = output_file_open(&file, path, OUTPUT_REPLACE, &silent, &error);
    PyEval_RestoreThread(thread);
    PyObject *filled = is_sound ? PyObject_CallFunction(fill, "i", file.descriptor) : NULL;
    thread = PyEval_SaveThread();
    if (filled != NULL)
        is_sound = output_file_commit(&file, &error);
    output_file_close(&file);
    PyEval_RestoreThread(thread);
    if (is_sound)
        return filled;
    Py_DecRef(filled);
    return raise_error(error.message);
}
